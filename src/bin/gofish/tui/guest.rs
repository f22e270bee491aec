//! A program at the table. It thinks on a thread of its own, so that the keys keep working.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use gofish::{Ask, Event, Knowledge, Rules, Seat, arena::secret_rng, rand::Rng, table::Table};

use crate::program::{Conversation, Programs, StopCause};

pub const SEAT: Seat = Seat::SECOND;
/// How long the screen stands still for an answer, before it looks at the keys again.
const WAIT: Duration = Duration::from_millis(50);

enum Request {
    Begin(Rules),
    Hear(Event),
    /// With the number of the game.
    Choose(u64),
}

type Answer = (u64, Result<Ask, StopCause>);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle,
    Thinking,
    /// The table's own bot for the seat plays on.
    Forfeited,
}

pub struct Guest {
    name: String,
    /// `None` only while it is dropped.
    worker: Option<(Sender<Request>, JoinHandle<()>)>,
    answers: Receiver<Answer>,
    stop: Arc<AtomicBool>,
    game: u64,
    events_told: usize,
    state: State,
    /// Why it forfeited, until the player has been told.
    pub news: Option<String>,
}

fn work(programs: &Programs, seed: u64, requests: Receiver<Request>, answers: &Sender<Answer>) {
    let mut conversation = Conversation::new(&programs.all[0]);
    let mut knowledge = Knowledge::new(Rules::CLASSIC, SEAT);
    for request in requests {
        match request {
            Request::Begin(rules) => {
                knowledge = Knowledge::new(rules, SEAT);
                conversation.begin_game();
            }
            Request::Hear(event) => {
                knowledge.observe(event);
                conversation.observe(event);
            }
            Request::Choose(game) => {
                let its_seed = || secret_rng(seed, [game, 1]).next_u32();
                // Nobody listens once the player has quit.
                let _ = answers.send((game, conversation.choose(knowledge.view(), its_seed)));
            }
        }
    }
}

impl Guest {
    /// `programs` has one, which obeys `stop`.
    pub fn new(programs: Programs, stop: Arc<AtomicBool>, seed: u64) -> io::Result<Guest> {
        let ((requests, heard), (answering, answers)) = (channel(), channel());
        let name = programs.all[0].command.name.clone();
        let thread =
            thread::Builder::new().spawn(move || work(&programs, seed, heard, &answering))?;
        let worker = Some((requests, thread));
        Ok(Guest {
            name,
            worker,
            answers,
            stop,
            game: 0,
            events_told: 0,
            state: State::Idle,
            news: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_thinking(&self) -> bool {
        self.state == State::Thinking
    }

    fn send(&self, request: Request) {
        // If the thread has gone, the wait for its answer shows that.
        let _ = self.worker.as_ref().map(|(requests, _)| requests.send(request));
    }

    pub fn begin_game(&mut self, rules: Rules) {
        (self.game, self.events_told, self.state) = (self.game + 1, 0, State::Idle);
        self.send(Request::Begin(rules));
    }

    pub fn catch_up(&mut self, table: &Table) {
        for event in table.record().events_seen_by(SEAT).skip(self.events_told) {
            self.send(Request::Hear(event));
        }
        self.events_told = table.record().events().len();
    }

    /// As [`Table::move_bot`], but the program's ask may not have come yet.
    pub fn move_bot(&mut self, table: &mut Table) -> bool {
        if table.turn() != Some(SEAT) || self.state == State::Forfeited {
            return table.move_bot();
        }
        if self.state == State::Idle {
            self.catch_up(table);
            self.send(Request::Choose(self.game));
            self.state = State::Thinking;
        }
        let why = match self.answers.recv_timeout(WAIT) {
            Err(RecvTimeoutError::Timeout) => return false,
            Ok((game, _)) if game != self.game => return false,
            Ok((_, Ok(ask))) => {
                self.state = State::Idle;
                return table.ask(SEAT, ask).is_ok();
            }
            Ok((_, Err(halt))) => halt,
            Err(RecvTimeoutError::Disconnected) => StopCause::Stopped,
        };
        self.news = Some(why.at_a_table(&self.name));
        self.state = State::Forfeited;
        false
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.stop.store(self.is_thinking(), Relaxed);
        if let Some((requests, thread)) = self.worker.take() {
            drop(requests);
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}
