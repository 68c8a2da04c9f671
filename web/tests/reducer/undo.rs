use fastrand::Rng;
use vmsslint_api::File;
use vmsslint_web::examples::PROBLEMS;
use vmsslint_web::history::Direction;
use vmsslint_web::state::{Action, Effect, Timer};
use vmsslint_web::workspace::{Pane, Workspace};

use crate::driver::{Driver, opening};
use crate::{ROLLING, RULE};

/// Every text that the page holds, in view or set aside.
fn texts(page: &Driver) -> Vec<[Vec<File>; 2]> {
    page.state.session.workspaces().map(|it| [it.before.files(), it.after.files()]).collect()
}

fn act_at_random(page: &mut Driver, random: &mut Rng) {
    let text =
        if random.u8(..8) == 0 { ROLLING.to_owned() } else { format!("# {}", random.u32(..)) };
    let name = ["a.tf", "b.tf", "paste"][random.usize(..3)];
    let pane = if random.u8(..4) == 0 { Pane::Before } else { Pane::After };
    let action = match random.u8(..20) {
        0 | 1 => return page.edit(&format!("{}#", page.text()), false),
        2 => return page.edit(&text, true),
        3 => return page.edit("", true),
        4 => return page.settle(),
        5 | 6 => opening(pane, &[(name, &text)], random.bool()),
        7 => Action::CloseTab(pane),
        8 => {
            page.send(Action::AskForName { pane, is_new: random.bool() });
            Action::NameFile(name.to_owned())
        }
        9 => Action::ExampleLoaded(&PROBLEMS[0].samples[0], Ok(text)),
        10 => Action::Visit(Workspace::default()),
        11 => Action::GoBack,
        12 => Action::DiscardEarlier,
        13 => Action::Clear,
        14 => Action::CopyToBefore,
        15 => Action::SelectTab(pane, name.to_owned()),
        16 => Action::SetComparing(random.bool()),
        17 => Action::ApplyShownFix,
        18 => Action::Undo,
        _ => Action::Redo,
    };
    page.send(action);
}

#[test]
fn whatever_is_done_undo_leads_back_to_the_first_text_and_redo_to_the_last() {
    for seed in 0..12 {
        let (mut random, mut page) = (Rng::with_seed(seed), Driver::with(ROLLING).reloaded());
        let first = texts(&page);
        for _ in 0..80 {
            act_at_random(&mut page, &mut random);
        }
        page.settle();
        let (last, mut steps) = (texts(&page), 0);
        while page.state.history.can_go(Direction::Back) {
            page.send(Action::Undo);
            steps += 1;
        }
        assert_eq!(texts(&page), first, "seed {seed}");
        (0..steps).for_each(|_| page.send(Action::Redo));
        assert_eq!(texts(&page), last, "seed {seed}");
    }
}

#[test]
fn a_run_of_typing_is_one_step_and_a_pause_or_a_paste_ends_it() {
    let mut page = Driver::with("");
    page.edit("#", true);
    page.edit("# a", false);
    page.fire(Timer::Typing);
    page.edit("# ab", false);
    page.edit("# abc", false);
    page.edit("x", true);
    for expected in ["# abc", "# a", ""] {
        page.act(Action::Undo);
        assert_eq!(page.text(), expected);
        let Some(Effect::ReplaceTexts(given)) =
            page.effects.iter().rfind(|it| matches!(it, Effect::ReplaceTexts(_)))
        else {
            panic!("the editor was not told");
        };
        assert_eq!(&*given[0].1, expected);
    }
}

#[test]
fn undoing_clear_brings_the_text_back_but_not_onto_the_device() {
    let mut page = Driver::with(ROLLING);
    page.act(Action::KeepOnDevice(true));
    page.act(Action::Clear);
    page.act(Action::Undo);
    assert!(page.has_finding(RULE) && page.storage.device.is_none());
    assert_eq!(page.reloaded().text(), ROLLING);
}
