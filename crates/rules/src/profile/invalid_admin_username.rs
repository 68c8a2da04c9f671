use super::keys::{key_paths, pointing_at};
use crate::rule::prelude::*;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "invalid-admin-username",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The administrator's user name is reserved, too long, or has a forbidden character.",
    explanation: "Azure refuses names that are easy to guess, such as `admin`, `test` and `user`. \
        The limit is 20 characters on Windows and 64 on Linux, whose guide allows 32. The orchestrated resource also \
        refuses the names of Linux system accounts.",
    errors: &[
        "The Admin Username specified is not allowed",
        "expected … admin_username to not be any of",
        "Windows admin user name cannot be more than … characters long",
    ],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/linux/faq",
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set.go",
    ],
    check: Check::ScaleSet(check),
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

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (user, windows) = (set.vm.get("osProfile.adminUsername"), set.runs(Os::Windows));
    let is_in = |list| user.text().is(|name| is_among(name, list));
    let is_longer = |most: usize| user.text().is(|name| name.chars().count() > most);
    let is_orchestrated = set.azurerm.is_some_and(Azurerm::is_orchestrated);
    let has_any = |set: &str| user.text().is(|name| name.contains(|c| set.contains(c)));
    let starts_badly = user.text().is(|name| name.starts_with(['$', '-']));
    let likely_on_linux = set.runs(Os::Linux) & Truth::PROBABLY;
    let faults = [
        (is_in(RESERVED), "a user name that Azure reserves"),
        (
            is_in(LINUX_ACCOUNTS) & set.runs(Os::Linux) & is_orchestrated,
            "the name of a system account",
        ),
        (is_longer(20) & windows, "longer than the 20 characters that Windows allows"),
        (is_longer(64), "longer than 64 characters"),
        (
            user.text().is(|name| name.ends_with('.')) & windows,
            "and on Windows it may not end in a dot",
        ),
        (has_any(FORBIDDEN) & windows, "which has a character that Windows does not allow"),
        (
            (has_any(FORBIDDEN) | has_any("#()!") | starts_badly) & likely_on_linux,
            "which has a character that Linux does not allow there",
        ),
        (is_longer(32) & likely_on_linux, "longer than the 32 characters that Linux allows"),
        (user.is("video") & likely_on_linux, "the name of a system account"),
    ];
    let (fails, why) = faults.into_iter().find(|(fails, _)| fails.holds()).unwrap_or(faults[0]);
    out.when(fails & !set.is_live(), || {
        Finding::at(user, format!("{}, {why}.", user.stated()))
            .help("Choose another name.")
            .fix(renaming(set, user))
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
