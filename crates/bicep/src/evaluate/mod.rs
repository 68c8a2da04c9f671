//! Evaluates Bicep with ARM's functions and limits. Nothing is evaluated until it is needed.

mod call;
mod expression;
mod listing;
mod load;
mod module;
mod names;
mod parameter_file;
mod symbol;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_arm::evaluate::{Inputs, Memo, Run};
use vmsslint_arm::functions::Target;
use vmsslint_source::{Argument, Cause, FileId, Origin, Problem, ProblemKind, Span, Value, Wanted};

pub(crate) use self::listing::not_checked;
pub(crate) use self::module::Callee;
use self::symbol::Instances;
use crate::project::Project;
use crate::syntax::{Declaration, File};

/// What all files of one deployment share.
pub(crate) struct Session<'a> {
    pub(crate) run: Run<'a>,
    project: &'a Project,
    /// The files that neither declare nor call anything that is wanted.
    unwanted: &'a FxHashSet<FileId>,
    /// A scope for each file that is imported from.
    imports: RefCell<FxHashMap<FileId, Rc<Callee>>>,
    /// The parameters that have been evaluated.
    pub(crate) arguments: RefCell<Vec<Argument>>,
    /// The files that functions have loaded.
    pub(crate) loaded: RefCell<Vec<FileId>>,
    /// Those that they asked for in vain.
    pub(crate) wanted: RefCell<Vec<Wanted>>,
}

/// One file, as it is deployed once.
pub(crate) struct Scope {
    file: Rc<File>,
    call: Call,
    /// One for each declaration.
    slots: Vec<Slot>,
    /// In a parameter file: the values of the file that it extends.
    base: Option<Value>,
}

/// How a file is deployed.
pub(crate) struct Call {
    pub(crate) inputs: Inputs,
    pub(crate) target: Target,
    /// The symbolic names of the modules around it: `web[0].network`. Empty for the root.
    pub(crate) address: Rc<str>,
    /// Where a parameter that is not given could be.
    pub(crate) vacancy: Option<Origin>,
}

#[derive(Default)]
struct Slot {
    value: Memo,
    /// For a parameter: its declaration in ARM's words.
    declared: OnceCell<Value>,
    instances: OnceCell<Rc<Instances>>,
}

/// Where an expression is evaluated.
#[derive(Clone, Copy)]
struct Context<'a> {
    session: &'a Session<'a>,
    run: &'a Run<'a>,
    scope: &'a Scope,
    /// The declaration that it is written in.
    within: usize,
    locals: Option<&'a Locals<'a>>,
}

/// The names of one loop, lambda or function.
struct Locals<'a> {
    names: &'a [Rc<str>],
    values: &'a [&'a Value],
    outer: Option<&'a Locals<'a>>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(run: Run<'a>, project: &'a Project, unwanted: &'a FxHashSet<FileId>) -> Self {
        let (imports, arguments, loaded, wanted) = Default::default();
        Self { run, project, unwanted, imports, arguments, loaded, wanted }
    }

    fn at<'s>(&'s self, scope: &'s Scope, within: usize) -> Context<'s> {
        Context { session: self, run: &self.run, scope, within, locals: None }
    }
}

impl Scope {
    fn new(file: &Rc<File>, call: Call) -> Self {
        let slots = file.declarations.iter().map(|_| Slot::default()).collect();
        Self { file: file.clone(), call, slots, base: None }
    }
}

impl Call {
    /// For the root, or for a file that is only read from.
    pub(crate) fn by_user(given: &Value) -> Self {
        let (inputs, vacancy) = (Inputs::from_user(given), given.origin.clone());
        Self { inputs, target: Target::default(), address: "".into(), vacancy }
    }
}

impl<'a> Context<'a> {
    fn file(self) -> &'a File {
        &self.scope.file
    }

    fn declaration(self) -> &'a Declaration {
        &self.file().declarations[self.within]
    }

    /// The context of another declaration in the same file.
    fn of(self, declaration: usize) -> Self {
        Self { within: declaration, locals: None, ..self }
    }

    fn bind<T>(self, names: &[Rc<str>], values: &[&Value], work: &dyn Fn(Context<'_>) -> T) -> T {
        work(Context { locals: Some(&Locals { names, values, outer: self.locals }), ..self })
    }

    fn local(self, name: &str) -> Option<&'a Value> {
        std::iter::successors(self.locals, |it| it.outer).find_map(|locals| {
            let at = locals.names.iter().position(|it| &**it == name)?;
            Some(locals.values.get(at).copied().unwrap_or(const { &Value::NULL }))
        })
    }

    fn text(self, span: Span) -> &'a str {
        self.run.sources.text(span)
    }

    /// Evaluates a part of the declaration, unless that is done or under way.
    fn once(self, memo: &Memo, work: &dyn Fn() -> Value) -> Value {
        memo.get(work).unwrap_or_else(|| {
            let Declaration { name, name_span, .. } = self.declaration();
            let message = format!("`{name}` depends on itself.");
            self.run.report(Problem::new(ProblemKind::Evaluation, *name_span, message));
            self.run.stranger(name, Cause::Unevaluated).into()
        })
    }
}

fn origin(span: Span) -> Origin {
    Origin::new(span, crate::CODE)
}
