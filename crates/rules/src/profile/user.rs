//! The administrator's user name.

use super::keys::{key_paths, pointing_at};
use crate::rule::prelude::*;
use crate::words::is_among;

pub(super) const RULES: &[Rule] = &[INVALID, LITERAL];

const INVALID: Rule = Rule {
    name: "invalid-admin-username",
    summary: "The administrator's user name is reserved, too long, or has a forbidden character.",
    explanation: "Azure refuses names that are easy to guess, such as `admin`, `test` and `user`. \
        The limit is 20 characters on Windows and 64 on Linux, whose guide allows 32. The \
        orchestrated resource also refuses the names of Linux system accounts.",
    errors: &[
        "The Admin Username specified is not allowed",
        "expected … admin_username to not be any of",
        "Windows admin user name cannot be more than … characters long",
    ],
    sources: &[
        learn!("virtual-machines/linux/faq"),
        ARM_SCHEMA,
        azurerm!("blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set.go"),
    ],
    examples: &[
        Example::fails(Base::Windows, r#"admin_username = "Administrator""#),
        Example::fails(
            Base::Arm,
            r#""vm.osProfile.adminUsername": "test",
            "vm.osProfile.linuxConfiguration.ssh.publicKeys.0.path":
              "/home/test/.ssh/authorized_keys""#,
        ),
        Example::fails_in_both(
            r#""base": "windows", "vm.osProfile.adminUsername": "me@example.com""#,
        ),
        Example::passes(Base::Windows, r#"admin_username = "operations""#),
    ],
    ..Rule::error(Check::ScaleSet(check_name))
};

const FORBIDDEN: &str = r#"\/"[]:|<>+=;,?*@"#;

#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "1", "123", "a", "actuser", "adm", "admin", "admin1", "admin2", "administrator", "aspnet",
    "backup", "console", "david", "guest", "john", "owner", "root", "server", "sql", "support",
    "support_388945a0", "sys", "test", "test1", "test2", "test3", "user", "user1", "user2", "user3",
    "user4", "user5",
];

#[rustfmt::skip]
const LINUX_ACCOUNTS: &[&str] = &[
    "abrt", "audio", "bin", "cdrom", "cgred", "crontab", "daemon", "dbus", "dialout", "dip", "disk",
    "fax", "floppy", "ftp", "fuse", "games", "gnats", "gopher", "haldaemon", "halt", "irc", "kmem",
    "landscape", "libuuid", "list", "lock", "lp", "mail", "maildrop", "man", "mem", "messagebus",
    "mlocate", "modem", "netdev", "news", "nfsnobody", "nobody", "nogroup", "ntp", "operator",
    "oprofile", "plugdev", "polkituser", "postdrop", "postfix", "proxy", "public", "qpidd", "rpc",
    "rpcuser", "sasl", "saslauth", "shadow", "shutdown", "slocate", "src", "ssh", "sshd", "staff",
    "stapdev", "stapusr", "sudo", "sync", "syslog", "tape", "tcpdump", "trusted", "tty", "users",
    "utempter", "utmp", "uucp", "uuidd", "vcsa", "video", "voice", "wheel", "whoopsie", "www",
    "www-data", "wwwrun", "xok",
];

fn check_name<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (user, windows) = (set.vm.get("osProfile.adminUsername"), set.runs(Os::Windows));
    let is_in = |list| user.text().is(|name| is_among(name, list));
    let is_longer = |most: usize| user.text().is(|name| name.chars().count() > most);
    let is_orchestrated = set.azurerm.is_some_and(Azurerm::is_orchestrated);
    let has_any = |set: &str| user.text().is(|name| name.contains(|c| set.contains(c)));
    let starts_badly = user.text().is(|name| name.starts_with(['$', '-']));
    let likely_on_linux = set.runs(Os::Linux) & Truth::PROBABLY;
    let is_account = is_in(LINUX_ACCOUNTS) & set.runs(Os::Linux) & is_orchestrated;
    let ends_in_dot = user.text().is(|name| name.ends_with('.'));
    let has_sign = has_any(FORBIDDEN) | has_any("#()!") | starts_badly;
    let faults = [
        (is_in(RESERVED), "a user name that Azure reserves"),
        (is_account, "the name of a system account"),
        (is_longer(20) & windows, "longer than the 20 characters that Windows allows"),
        (is_longer(64), "longer than 64 characters"),
        (ends_in_dot & windows, "and on Windows it may not end in a dot"),
        (has_any(FORBIDDEN) & windows, "which has a character that Windows does not allow"),
        (has_sign & likely_on_linux, "which has a character that Linux does not allow there"),
        (is_longer(32) & likely_on_linux, "longer than the 32 characters that Linux allows"),
        (user.is("video") & likely_on_linux, "the name of a system account"),
    ];
    let (fails, why) = faults.into_iter().find(|(fails, _)| fails.holds()).unwrap_or(faults[0]);
    out.when(fails & !set.is_live(), || {
        Finding::stating(user, why).help("Choose another name.").fix(renaming(set, user))
    });
}

/// Renames the user, in the SSH keys that spell the name out too.
fn renaming<'a>(set: &ScaleSet<'a>, user: Field<'a>) -> Fix<'a> {
    const NAME: &str = "azureuser";
    let fix = Fix::review(format!("Use `{NAME}`")).set(user, NAME);
    let is_literal = |path: &Field<'a>| {
        let names_it = path.text().zip(user.text()).is(|(path, name)| path.contains(name));
        names_it.holds()
            && path.origin().is_some_and(|it| {
                // Under azurerm, the path is made of an argument that may read the same input.
                (it.via.is_none() || set.azurerm.is_none()) && set.stack.is_literal(it.root())
            })
    };
    key_paths(set).filter(is_literal).fold(fix, |fix, path| pointing_at(fix, set, path, NAME))
}

const LITERAL: Rule = Rule {
    name: "admin-username-literal",
    stage: Stage::Runtime,
    summary: "The admin user name is hard-coded.",
    explanation: "Every deployment then has the same account name, which makes password guessing \
        easier. Pass the name in as a variable or parameter.",
    sources: &[TEMPLATE_TESTS],
    examples: &[
        Example::fails(Base::Windows, ""),
        Example::fails(Base::ArmWindows, ""),
        Example::passes(Base::Windows, "admin_username = var.admin_username"),
    ],
    ..Rule::advice(Check::ScaleSet(check_literal))
};

fn check_literal<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let user = set.vm.get("osProfile.adminUsername");
    let is_literal = user.origin().is_some_and(|origin| origin.via.is_none())
        && user.text().value().is_some()
        && !set.is_planned()
        && !set.is_live();
    out.when(is_literal, || {
        // An SSH key repeats the name, and has to change with it.
        let has_key = !set.vm.get("osProfile.linuxConfiguration.ssh").is_set().is_no();
        let fix = Fix::review("Pass the name in as an input");
        let fix = fix.ask_for(set.resource, user, "admin_username", "The administrator's name.");
        Finding::at(user, format!("{user} is the same in every deployment."))
            .help("Read it from a variable or a parameter.")
            .fix((!has_key).then_some(fix))
    });
}
