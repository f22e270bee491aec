//! The programs in which the grader runs a submission. Each has only the spies that its run cannot do
//! without, so that most have none, and what goes wrong in them is the submission's own doing.

use std::{cell::RefCell, collections::BTreeMap, path::PathBuf, rc::Rc};

use anyhow::Context;

use super::{Adapter, glue};
use crate::{
    observe::{
        build::{Built, Program},
        probe::{Code, Image},
        process::Limits,
    },
    rubric::Function,
};

/// The source of an image's spies, and whether it is sanitized.
type Kind = (String, bool);

/// Each is linked when it is first wanted.
pub struct Images {
    invoker: PathBuf,
    pub code: Rc<Code>,
    linked: RefCell<BTreeMap<Kind, Option<Rc<Image>>>>,
}

impl Images {
    pub fn new(program: &Program<'_>, built: &Built<'_>) -> anyhow::Result<Images> {
        let invoker = program.compile_ours("invoker", &glue::invoker(program))?;
        let code = Rc::new(Code {
            root: built.submission.root.clone(),
            sources: built.sources.clone(),
            endless_loops: RefCell::default(),
        });
        Ok(Images { invoker, code, linked: RefCell::default() })
    }

    pub fn plain(&self, adapter: &Adapter<'_>, spied: &[Function]) -> anyhow::Result<Rc<Image>> {
        self.image(adapter, spied, false)?.context("the grader cannot link its probe")
    }

    /// `None` where there is no sanitizer.
    pub fn sanitized(
        &self,
        adapter: &Adapter<'_>,
        spied: &[Function],
    ) -> anyhow::Result<Option<Rc<Image>>> {
        self.image(adapter, spied, true)
    }

    fn image(
        &self,
        adapter: &Adapter<'_>,
        spied: &[Function],
        is_sanitized: bool,
    ) -> anyhow::Result<Option<Rc<Image>>> {
        let (program, mut linked) = (adapter.program, self.linked.borrow_mut());
        let key = (glue::spies(adapter, spied), is_sanitized);
        if let Some(image) = linked.get(&key) {
            return Ok(image.clone());
        }
        let name = format!("probed-{}", linked.len());
        let mut ours = vec![self.invoker.clone()];
        if !key.0.is_empty() {
            ours.push(program.compile_ours(&name, &key.0)?);
        }
        let (path, limits) = if is_sanitized {
            (program.link_sanitized(&ours, &name)?, Limits::Sanitized)
        } else {
            (Some(program.link_probed(&ours, &name)?), Limits::Program)
        };
        let image = path
            .map(|path| Image::open(path, limits, self.code.clone()).map(Rc::new))
            .transpose()?;
        linked.insert(key, image.clone());
        Ok(image)
    }
}
