//! A link and a draft that version 0.1.0 wrote. Every later version has to open them.

use vmsslint_api::File;
use vmsslint_web::state::Action;

use crate::driver::{Driver, Storage};

const LINK: &str = include_str!("../released/link.txt");
const DRAFT: &str = include_str!("../released/draft.json");

fn assert_is_whole(page: &Driver) {
    let request = page.state.request();
    let files = [
        File::new("main.tf", include_str!("../released/main.tf")),
        File::new("variables.tf", include_str!("../released/variables.tf")),
    ];
    assert_eq!((&request.files[..], &request.before[..]), (&files[..], &[][..]));
    let answer = ("os-state:web-2022".to_owned(), "generalized".to_owned());
    assert_eq!(page.state.workspace().choices.answers, [answer]);
    assert!(page.state.workspace().choices.whole_files);
    assert_eq!(page.state.problem, None);

    // The answer still has the key that the engine asks by.
    let report = page.state.checking.report.as_ref().unwrap();
    assert_eq!(report.scale_sets.len(), 1);
    assert!(report.findings.iter().all(|finding| finding.question.is_none()));
}

#[test]
fn the_released_link_opens_whole_in_the_page_and_in_an_embed() {
    assert_is_whole(&Driver::open(LINK.trim(), Storage::default()));
    let mut embed = Driver::default();
    embed.act(Action::StartEmbed { files: Vec::new(), link: LINK.trim().to_owned() });
    assert_is_whole(&embed);
}

#[test]
fn the_released_draft_opens_whole() {
    let stored: serde_json::Value = serde_json::from_str(DRAFT).unwrap();
    let tab = stored["value"].as_str().map(str::to_owned);
    assert_is_whole(&Driver::open("", Storage { tab, ..Storage::default() }));
}
