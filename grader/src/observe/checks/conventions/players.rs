//! How an empty player comes about, and which of the globals is Player 1.

use crate::{
    observe::{
        build::{Game, declarations::Named},
        checks::{
            fixture::{Fixture, USER},
            runner::{CaseRunner, Purpose, Trial},
            variant::{PlayerStart, SetupVariant},
        },
        probe::Error,
    },
    rubric::Function,
};

/// A player's bytes, with each pointer as only whether it is NULL.
type Fingerprint = Vec<Vec<u8>>;

fn fingerprint(fixture: &mut Fixture<'_>) -> Result<Fingerprint, Error> {
    let (layout, player) = (fixture.player_layout()?, fixture.player(USER));
    let member = |member: &Named| {
        let size = fixture.plan.adapter.program.declarations.size_of(&member.kind).unwrap_or(0);
        let bytes = fixture.probe.memory.bytes(player + member.offset, size).unwrap_or_default();
        if member.kind.target().is_some() {
            vec![bytes.iter().any(|&byte| byte != 0).into()]
        } else {
            bytes
        }
    };
    Ok(layout.members.iter().map(member).collect())
}

/// What `look` sees in a player that has come about so; `None` if it cannot.
fn after<T>(
    runner: &CaseRunner<'_>,
    start: &PlayerStart,
    look: fn(&mut Fixture<'_>) -> Result<T, Error>,
) -> anyhow::Result<Option<T>> {
    let variant = SetupVariant { players: start.clone(), ..runner.conventions.deck_variant() };
    let purpose = match start {
        PlayerStart::Main => Purpose::Learning,
        PlayerStart::Helper(_) => Purpose::Glancing,
        PlayerStart::Zeroed | PlayerStart::Reset | PlayerStart::Dealt => Purpose::Judging,
    };
    Ok(runner
        .observe(Trial::plain(Function::Reset, &variant).for_purpose(purpose), look)?
        .outcome
        .ok())
}

/// One start for each different player. The one that the game starts with comes first, and zeros
/// are the last resort. A helper counts only if it makes that one, where that is known.
pub fn learn_the_starts(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let adapter = &runner.adapter;
    let follows_main =
        matches!(runner.built.game, Game::Ours) && adapter.signature(Function::Deal).is_some();
    let in_the_game =
        if follows_main { after(runner, &PlayerStart::Main, fingerprint)? } else { None };

    let mut starts = vec![PlayerStart::Zeroed];
    starts.extend(adapter.signature(Function::Reset).map(|_| PlayerStart::Reset));
    starts.extend(
        adapter
            .helpers()
            .filter(|helper| helper.signature.takes_a_player())
            .map(PlayerStart::Helper),
    );
    let mut distinct: Vec<(PlayerStart, Fingerprint)> = Vec::new();
    for start in starts {
        let is_a_helper = matches!(start, PlayerStart::Helper(_));
        if is_a_helper && distinct.iter().any(|(_, known)| Some(known) == in_the_game.as_ref()) {
            break;
        }
        let Some(found) = after(runner, &start, fingerprint)? else { continue };
        let is_wanted = !is_a_helper || in_the_game.as_ref().is_none_or(|wanted| *wanted == found);
        if is_wanted && distinct.iter().all(|(_, known)| *known != found) {
            distinct.push((start, found));
        }
    }
    if let Some(found) =
        in_the_game.clone().filter(|found| distinct.iter().all(|(_, known)| known != found))
    {
        distinct.push((PlayerStart::Main, found));
    }
    distinct.sort_by_key(|(start, found)| {
        (Some(found) != in_the_game.as_ref(), *start == PlayerStart::Zeroed)
    });
    if !distinct.is_empty() {
        runner.conventions.players = distinct.into_iter().map(|(start, _)| start).collect();
    }
    Ok(())
}

/// Once the hand can be read: drops each start that leaves cards in it, and adds one by a deal.
pub fn keep_the_empty_starts(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let mut starts = runner.conventions.players.clone();
    if runner.conventions.has_a_deck() && runner.adapter.signature(Function::Deal).is_some() {
        starts.push(PlayerStart::Dealt);
    }
    let mut empty: Vec<(PlayerStart, Fingerprint)> = Vec::new();
    for start in starts {
        let found = after(runner, &start, |fixture| {
            Ok((fixture.hand(USER)?.is_empty(), fingerprint(fixture)?))
        })?;
        if let Some((true, found)) = found
            && empty.iter().all(|(_, known)| *known != found)
        {
            empty.push((start, found));
        }
    }
    runner.conventions.players = empty.into_iter().map(|(start, _)| start).collect();
    if runner.conventions.players.is_empty() {
        runner.conventions.players.push(PlayerStart::Zeroed);
    }
    Ok(())
}

/// Player 1 is the global that `main` gives to `user_play`, and Player 2 the other that it deals to.
pub fn learn_the_seats(runner: &mut CaseRunner<'_>) -> anyhow::Result<()> {
    let Some(player) = runner.adapter.layouts.player.as_ref().filter(|player| player.has_globals())
    else {
        return Ok(());
    };
    if !matches!(runner.built.game, Game::Ours) {
        return Ok(());
    }
    let mut globals = player.globals.clone();
    let variant = SetupVariant::PLAIN;
    let trial = Trial::plain(Function::Shuffle, &variant).for_purpose(Purpose::Learning);
    let sorted = runner.observe(trial, |fixture| {
        let (user, dealt) = fixture.run_main_until_it_asks()?;
        globals.sort_by_key(|global| {
            let address = global.address(&fixture.probe).unwrap_or(0);
            (address != user, !dealt.contains(&address))
        });
        Ok(globals[0].address(&fixture.probe) == Some(user))
    })?;
    if let (Ok(true), Some(player)) = (sorted.outcome, &mut runner.adapter.layouts.player) {
        player.globals = globals;
        runner.conventions.knows_the_seats = true;
    }
    Ok(())
}
