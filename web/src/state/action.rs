//! Everything that can happen to the page.

use std::rc::Rc;

use vmsslint_api::{Explanation, File, Fix, Report, Request, RuleInfo, Target};

use super::{Preview, Settings, Timer};
use crate::document::{Document, DocumentId};
use crate::engine::{Answer, Diffs};
use crate::examples::Sample;
use crate::folder::Opened;
use crate::history::Direction;
use crate::job::{Done, Listed};
use crate::listing::Filter;
use crate::workspace::{Pane, Place, Workspace};

#[derive(Clone)]
pub enum Action {
    // From the host script and the browser.
    /// The whole page has loaded. `address` is its own, without the fragment.
    StartPage {
        address: String,
        fragment: String,
        tab_draft: Option<String>,
        device_draft: Option<String>,
    },
    /// An embed has loaded. `link` is the fragment of a share link, or empty.
    StartEmbed {
        files: Vec<File>,
        link: String,
    },
    SetFiles(Vec<File>),
    Configure(Settings),
    FollowFragment(String),
    /// The browser's Back or Forward button led to the rules, or away from them.
    Navigated {
        shows_rules: bool,
    },
    /// What the device holds now: as was asked for, or because another tab changed it.
    DeviceRead(Option<String>),
    /// The tab is being hidden, closed or reloaded.
    Leave,
    OfferRelease,

    // From the editor.
    /// The texts that were edited since the editor was last read.
    SyncTexts(Vec<(DocumentId, Rc<str>)>),
    /// A key changed a text, which may be read only later.
    Type,
    /// Nothing of the old text is left, as after a paste over all of it.
    ReplaceAll(DocumentId, Rc<str>),

    // Files and workspaces.
    OpenFiles(Pane, Answer<Opened>),
    SelectTab(Pane, String),
    CloseTab(Pane),
    AskForName {
        pane: Pane,
        is_new: bool,
    },
    NameFile(String),
    Download(String),
    DownloadAll,
    ShowExample(&'static Sample),
    /// Shows another workspace, and sets the user's text aside.
    Visit(Workspace),
    GoBack,
    DiscardEarlier,
    SetComparing(bool),
    CopyToBefore,

    // Options.
    SetWholeFiles(bool),
    SetPractice(bool),
    SetProvider(String),
    /// Answers a question, or with `None` takes the answer back.
    Answer {
        key: String,
        answer: Option<String>,
    },
    CheckAgain,

    // The list of findings. A finding is named by its index in the report.
    SetFilter(Filter),
    OpenGroup(Option<String>),
    ShowMore,
    OpenFinding(usize),
    CloseFinding,
    PreviewFix(usize),
    JumpToFinding(usize),
    /// Opens the next finding or the previous one, and puts the cursor there.
    StepToFinding(Direction),
    JumpTo(Place),

    // Changes to the text.
    Apply(Fix),
    /// Applies the fix whose diff the open finding shows.
    ApplyShownFix,
    FixAllSafe,
    RecordAnswer {
        key: String,
        answer: String,
    },
    ShowChanges,
    ShowRewrite {
        scale_set: Listed,
        target: Target,
    },
    Undo,
    Redo,

    // Sharing and drafts.
    Share,
    IncludeSecrets(bool),
    CopyLink,
    CopyText,
    CopyMarkdown,
    KeepOnDevice(bool),
    Clear,

    // The rule reference.
    ShowReference,
    ShowRule(String),
    SearchRules(String),
    OpenRule(Option<String>),

    // Dialogs and banners.
    CloseDialog,
    DismissProblem,
    AcceptRelease,
    PostponeRelease,

    // The results of effects.
    TimerFired(Timer),
    Checked {
        request: Rc<Request>,
        report: Answer<Rc<Report>>,
    },
    /// A check has ended, but the text has changed since it began.
    CheckOutdated,
    FirstResultPainted,
    JobDone {
        revision: u32,
        result: Answer<Done>,
    },
    Previewed(Preview, Answer<Diffs>),
    RulesLoaded(Answer<Vec<RuleInfo>>),
    Explained(String, Answer<Explanation>),
    Extracted(Document, Answer<File>),
    ExampleLoaded(&'static Sample, Answer<String>),
    DraftSaved {
        is_saved: bool,
        device_draft: Option<String>,
    },
    Copied(&'static str),
    CopyRefused(String),
}
