use vmsslint_api::File;
use vmsslint_web::document::Document;
use vmsslint_web::examples::PROBLEMS;
use vmsslint_web::state::{Action, Effect, Settings};
use vmsslint_web::tabs::TAB_LIMIT;
use vmsslint_web::workspace::Pane;

use crate::ROLLING;
use crate::driver::Driver;

#[test]
fn files_are_read_as_whole_files_unless_a_paste_is_among_them() {
    for (pasted, whole_files) in [("", true), ("a = 1", false)] {
        let mut page = Driver::with(pasted);
        page.open_files(&[("main.tf", "")]);
        assert_eq!(page.state.workspace().choices.whole_files, whole_files);
    }
}

#[test]
fn opening_a_file_again_keeps_its_edited_copy() {
    let mut page = Driver::with("");
    page.open_files(&[("main.tf", "# One.")]);
    page.edit("# One. Edited.", false);
    page.open_files(&[("main.tf", "# Two.")]);
    assert_eq!(page.text(), "# Two.");
    page.act(Action::GoBack);
    assert_eq!(page.text(), "# One. Edited.");
}

#[test]
fn an_example_keeps_the_users_text() {
    let mut page = Driver::with("# Mine.");
    page.act(Action::ExampleLoaded(&PROBLEMS[0].samples[0], Ok(ROLLING.to_owned())));
    assert_eq!(page.text(), ROLLING);
    page.act(Action::GoBack);
    assert_eq!(page.text(), "# Mine.");
}

#[test]
fn a_closed_file_is_brought_back() {
    let mut page = Driver::with("");
    page.open_files(&[("main.tf", "a\r\n")]);
    page.act(Action::CloseTab(Pane::After));
    assert!(page.state.workspace().after.is_blank());
    page.act(Action::Undo);
    assert_eq!(page.state.request().files, [File::new("main.tf", "a\r\n")]);
}

#[test]
fn a_name_that_is_taken_overwrites_no_file() {
    for is_new in [true, false] {
        let mut page = Driver::with("");
        page.open_files(&[("a.tf", "1"), ("b.tf", "2")]);
        page.act(Action::AskForName { pane: Pane::After, is_new });
        page.act(Action::NameFile(" b.tf ".to_owned()));
        assert_eq!(page.state.request().files, [File::new("a.tf", "1"), File::new("b.tf", "2")]);
        assert_eq!(page.text(), "2");
    }
}

#[test]
fn too_many_files_are_refused() {
    let mut page = Driver::with("# Mine.");
    let documents = (0..TAB_LIMIT).map(|name| Document::new(&name.to_string(), "")).collect();
    page.act(Action::OpenFiles(Pane::After, Ok(documents)));
    assert_eq!(page.state.request().files.len(), 1);
    assert!(page.state.problem.unwrap().contains("At most 1000 files"));
}

#[test]
fn a_read_only_view_opens_no_dropped_file() {
    let mut page = Driver::with("# Mine.");
    page.act(Action::Configure(Settings { read_only: true, ..Settings::default() }));
    page.open_files(&[("main.tf", "")]);
    assert_eq!(page.state.request().files.len(), 1);
}

#[test]
fn a_paste_is_downloaded_under_a_name_that_fits_its_format() {
    let mut page = Driver::with(ROLLING);
    page.send(Action::Download(page.state.workspace().after.active().name.clone()));
    let Some(Effect::Download { name, bytes }) = page.effects.pop() else { panic!("no download") };
    assert_eq!((&*name, &*bytes), ("main.tf", ROLLING.as_bytes()));
}
