use vmsslint_api::File;
use vmsslint_web::archive::zip;
use vmsslint_web::document::Document;
use vmsslint_web::examples::PROBLEMS;
use vmsslint_web::folder::Opened;
use vmsslint_web::state::{Action, Settings};
use vmsslint_web::tabs::TAB_LIMIT;
use vmsslint_web::workspace::Pane;

use crate::driver::Driver;
use crate::{ERROR, ROLLING};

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
    page.act(Action::OpenFiles(Pane::After, Ok(Opened { documents, is_folder: false })));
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
fn a_paste_is_downloaded_as_its_configuration_under_a_name_that_fits() {
    for text in [ROLLING.to_owned(), format!("It fails with:\n{ERROR}\n{ROLLING}")] {
        let mut page = Driver::with(&text);
        page.act(Action::Download(page.state.workspace().after.active().name.clone()));
        assert_eq!(page.downloads(), [("main.tf", ROLLING.as_bytes())]);
    }
}

#[test]
fn a_file_that_lost_characters_is_not_written() {
    let mut page = Driver::with("");
    page.open_files(&[("a.tf", "# Caf\u{fffd}"), ("b.tf", "# B")]);
    page.act(Action::DownloadAll);
    assert!(page.state.problem.take().unwrap().contains("leaves out"));
    page.edit("# Caf\u{fffd}.", false);
    for action in [Action::Download("a.tf".to_owned()), Action::DownloadAll] {
        page.act(action);
        assert!(page.state.problem.take().unwrap().contains("`a.tf` was not downloaded"));
    }
    assert_eq!(page.downloads().len(), 1);
}

#[test]
fn a_second_folder_replaces_the_first_and_keeps_a_pasted_error() {
    let mut page = Driver::with(ERROR);
    let names = |page: &Driver| page.state.request().files.into_iter().map(|it| it.name);
    page.open_folder(&[("a.tf", ROLLING)]);
    page.open_folder(&[("b.tf", "# B")]);
    assert!(names(&page).eq(["paste", "b.tf"]) && page.state.workspace().choices.whole_files);
    page.act(Action::GoBack);
    assert!(names(&page).eq(["paste", "a.tf"]));
}

#[test]
fn a_paste_that_a_file_replaces_outlasts_a_reload() {
    let mut page = Driver::with("");
    page.open_files(&[("main.tf", "")]);
    page.paste("# Pasted.");
    page.open_files(&[("main.tf", "# Opened.")]);
    let mut page = page.reloaded();
    page.act(Action::GoBack);
    assert_eq!(page.text(), "# Pasted.");
}

#[test]
fn an_edited_example_never_stands_before_the_users_text() {
    let mut page = Driver::with("# Mine.");
    let example = |text: &str| Action::ExampleLoaded(&PROBLEMS[0].samples[0], Ok(text.to_owned()));
    page.act(example("# One."));
    page.edit("# One. Edited.", false);
    page.act(example("# Two."));
    for expected in ["# Mine.", "# One. Edited.", "# Mine."] {
        page.act(Action::GoBack);
        assert_eq!(page.text(), expected);
    }
    page.act(Action::DiscardEarlier);
    assert!(page.text() == "# Mine." && page.state.session.shelf.is_empty());
}

#[test]
fn a_file_beside_a_paste_is_downloaded_as_it_is() {
    let files = [
        ("boot", "#!/bin/sh\necho hi\n"),
        ("outputs.tf", "output \"a\" {\n  value = 1\n}\nthis line is half typed\n"),
        ("vmsslint.toml", "version = 1\n[rules]\npractice = \"on\"\n"),
    ];
    let mut page = Driver::with(ROLLING);
    page.open_files(&files);
    for (name, _) in files {
        page.act(Action::Download(name.to_owned()));
    }
    assert_eq!(page.downloads(), files.map(|(name, text)| (name, text.as_bytes())));
}

#[test]
fn a_paste_beside_files_becomes_a_file_with_a_name_of_its_own() {
    let mut page = Driver::with(&format!("It fails with:\n{ERROR}\n{ROLLING}"));
    page.open_files(&[("main.tf", "# Opened.")]);
    page.act(Action::Download("paste".to_owned()));
    page.act(Action::DownloadAll);
    let archive = zip(&[("pasted-main.tf", ROLLING.into()), ("main.tf", "# Opened.".into())]);
    assert_eq!(
        page.downloads(),
        [("pasted-main.tf", ROLLING.as_bytes()), ("project.zip", archive.as_slice())]
    );
}
