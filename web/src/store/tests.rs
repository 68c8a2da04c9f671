use vmsslint_api::File;

use super::*;
use crate::document::Encoding;
use crate::tabs::TAB_LIMIT;
use crate::workspace::Choices;

/// Written by the first release. Every later one has to read them.
const LINK_V1: &str = "\
    #share=1.eNo9y10KQEAUhuHzKf-bmGYBotyyl4OhKTQhyoX9WIeNMRfj9nl74YUT6znb-phFJeRzy4SAqPlk52WNjFV\
    zSCL6Ee4J7FMkX3MCgBBctSizHL6eeFDpalSredSn6l4HxRx4";
const DRAFT_V1: &str = "\
    1.eAFFzFsKwjAUhOGZYi_qJkIWUCz4qns56lECTQlJUfDB_bgON2ZLafs2wwd_xo13nbIBMK08SOp1uFgXkJVeXFf396\
    2Yk7G_r92xVImt00hWl0GeElMVRg0vuyCwIOdGMTaaNQDMQhIsPmdzrA_MnZeH7lPQq5PWvfX2B4jJLQ8";

fn workspace() -> Workspace {
    let after =
        [File::new("main.tf", "\u{feff}a = \"é\"\r\n"), File::new("b.tfvars", "p = \"pw\"")];
    let mut workspace = Workspace::borrow(&after, &[File::new("main.tf", "a = 1\n")]);
    workspace.after.select("b.tfvars");
    workspace.choices = Choices {
        whole_files: true,
        practice: false,
        provider: Some("~> 4.0".to_owned()),
        answers: vec![("image".to_owned(), "specialized".to_owned())],
    };
    workspace
}

fn session() -> Session {
    let mut current = workspace();
    current.documents_mut().for_each(|document| document.original = "earlier".into());
    let own = Workspace { borrowed: false, ..Workspace::borrow(&[File::new("mine", "1")], &[]) };
    Session { current, shelf: vec![own] }
}

fn assert_is_the_workspace(read: &Workspace) {
    let written = workspace();
    assert_eq!(read.after.files(), written.after.files());
    assert_eq!(read.files_before(), written.files_before());
    assert_eq!(read.choices, written.choices);
    assert_eq!(read.after.active().name, "b.tfvars");
    assert_eq!(read.after.documents()[0].encoding, Encoding::Utf8Bom);
}

fn link_to(files: &[File]) -> Result<String, StoreError> {
    encode_link(&Workspace::borrow(files, &[]))
}

#[test]
fn links_of_version_1_and_of_today_are_read() {
    for link in [LINK_V1, &encode_link(&workspace()).unwrap()] {
        assert_is_the_workspace(&decode_link(link).unwrap());
    }
}

#[test]
fn drafts_of_version_1_and_of_today_are_read() {
    for draft in [DRAFT_V1, &encode_draft(&session()).unwrap()] {
        let read = decode_draft(draft).unwrap();
        assert_is_the_workspace(&read.current);
        assert_eq!(&*read.current.after.active().original, "earlier");
        assert_eq!(read.shelf[0].after.files(), [File::new("mine", "1")]);
        assert!(read.current.borrowed && !read.shelf[0].borrowed);
    }
}

#[test]
fn a_link_holds_nothing_that_is_out_of_view() {
    let mut workspace = session().current;
    workspace.comparing = false;
    let read = decode_link(&encode_link(&workspace).unwrap()).unwrap();
    assert_eq!(&*read.after.active().original, "p = \"pw\"");
    assert!(read.before.is_blank());
}

#[test]
fn a_link_that_is_cut_short_is_damaged() {
    for end in 0..LINK_V1.len() {
        assert_eq!(decode_link(&LINK_V1[..end]).err(), Some(StoreError::Damaged), "{end}");
    }
}

#[test]
fn a_mistyped_link_never_gives_another_text() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let mut link = LINK_V1.to_owned();
        let at = random.usize(..link.len());
        link.replace_range(at..=at, &random.alphanumeric().to_string());
        if let Ok(read) = decode_link(&link) {
            assert_is_the_workspace(&read);
        }
    }
}

#[test]
fn a_later_version_is_told_apart_from_damage() {
    assert_eq!(decode_link("#share=2.AAAA").err(), Some(StoreError::Newer));
}

#[test]
fn too_much_text_makes_no_link() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..LINK_LIMIT * 2).map(|_| random.alphanumeric()).collect();
    assert_eq!(link_to(&[File::new("a", noise)]), Err(StoreError::TooLarge));
}

#[test]
fn a_short_link_that_unpacks_to_too_much_is_refused() {
    let compressed = compress_to_vec_zlib(&vec![0; LINK_CONTENT_LIMIT + 1], 1);
    let link = format!("{LINK_PREFIX}1.{}", URL_SAFE_NO_PAD.encode(compressed));
    assert!(link.len() < LINK_LIMIT);
    assert_eq!(decode_link(&link).err(), Some(StoreError::TooLarge));

    let files: Vec<_> = (0..=TAB_LIMIT).map(|name| File::new(name.to_string(), "")).collect();
    assert_eq!(decode_link(&link_to(&files).unwrap()).err(), Some(StoreError::TooLarge));
}
