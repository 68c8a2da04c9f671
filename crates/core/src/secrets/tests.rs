use vmsslint_api::{File, Request};
use vmsslint_source::Sources;

use super::{Concealer, secrets};

/// Each file's text with its secrets between `«` and `»`.
fn marked(files: &[File]) -> Vec<String> {
    let found = secrets(&Request::new(files.to_vec()));
    let mark = |file: &File| {
        let mut sources = Sources::default();
        let id = sources.add(&file.name, &file.text);
        let mut text = file.text.clone();
        for secret in found.iter().rev().filter(|secret| secret.file == file.name) {
            for (place, mark) in [(secret.range.end, '»'), (secret.range.start, '«')] {
                let offset = sources.file(id).offset(place.line as usize, place.column as usize);
                text.insert(offset.unwrap(), mark);
            }
        }
        text
    };
    files.iter().map(mark).collect()
}

/// Checks that the secrets of these files are exactly what stands between `«` and `»`.
#[track_caller]
fn check_all(files: &[(&str, &str)]) {
    let plain = |(name, text): &(&str, &str)| File::new(*name, text.replace(['«', '»'], ""));
    let actual = marked(&files.iter().map(plain).collect::<Vec<_>>());
    for ((_, expected), actual) in files.iter().zip(actual) {
        assert!(actual == *expected, "found:\n{actual}");
    }
}

#[track_caller]
fn check(text: &str) {
    check_all(&[("paste", text)]);
}

const SCALE_SET: &str = r#"
resource "azurerm_linux_virtual_machine_scale_set" "token" {
  name                            = "é-web"
  admin_password                  = "«a\"b$${c}»${random_id.a.hex}«tail»"
  disable_password_authentication = "false"
  custom_data                     = base64encode(<<-EOT
«    #!/bin/sh
    echo »${var.location}« done»
    EOT
  )
  admin_ssh_key {
    public_key = "ssh-rsa AAAAB3Nza"
  }
  secret {
    key_vault_id = "vault"
    certificate { url = "https://v.vault.azure.net/secrets/a/1" }
  }
  extension {
    name               = "script"
    settings           = jsonencode({ fileUris = ["https://a.test/b?sv=2022&sig=«x%2By»&sp=r"] })
    protected_settings = <<JSON
      { "commandToExecute": "«run»", "storageAccountName": "«logs»", "retry": true }
    JSON
  }
  sku = "Standard_F2"
}
variable "location" { default = "westeurope" }
"#;

const TEMPLATE: &str = r#"{
  "parameters": {
    "word": { "type": "secureString", "defaultValue": "«one»",
      "metadata": { "description": "A" } },
    "size": { "type": "string", "defaultValue": "Standard_F2" },
    "kind": { "type": "string", "defaultValue": "password" }
  },
  "variables": { "salt": "«two»", "vault": { "entry": "«three»", "other": "x" } },
  "resources": [{
    // "adminPassword": "«old»",
    "adminPassword": "[if(equals(parameters('kind'), 'password'),
      concat(variables('Salt'), '«it''s»'), variables('vault').entry)]",
    "customData": "«first ${line
      second»",
    "clientSecret": "[__bicep.join(parameters('word'))]",
    "protectedSettings": { "key": "[listKeys(resourceId('a', 'b'), '2019-06-01').keys[0].value]" },
    "settings": [{ "name": "DB_PASSWORD", "value": "«four»" }, { "name": "PORT", "value": "80" }]
  }]
}"#;

#[test]
fn only_the_literal_parts_of_secret_attributes_are_secret() {
    check(SCALE_SET);
    check(&SCALE_SET.replace('\n', "\r\n"));
}

#[test]
fn secure_parameters_and_what_expressions_use_are_followed_across_files() {
    let parameters = r#"{ "parameters": { "WORD": { "value": "«five»" }, "size": { "value": "a" },
      "adminPassword": { "reference": { "keyVault": { "id": "a" }, "secretName": "b" } } } }"#;
    check_all(&[("main.json", TEMPLATE), ("main.parameters.json", parameters)]);
}

#[test]
fn harmless_names_that_feed_a_secret_are_followed() {
    let main = r#"
      variable "word" {
        description = "Any word"
        default     = "«overridden»"
      }
      variable "pin" { sensitive = true }
      locals {
        joined = "${var.word}«-x»"
        hidden = sensitive("«y»")
      }
      resource "a" "b" {
        admin_password = var.mode == "password" ? local.joined : "«fallback»"
        client_secret  = lookup(each.value, "entry", null)
        custom_data    = filebase64("${path.module}/init.sh")
        word           = "unrelated"
      }
      resource "azurerm_key_vault_secret" "c" {
        name  = "db"
        value = "«z»"
      }"#;
    let values = "word = \"«w»\"\npin = \"«1»\"\nmode = \"m\"\nsets = { a = { entry = \"«e»\" } }";
    check_all(&[("main.tf", main), ("prod.tfvars", values), ("init.sh", "«echo hello»\n")]);
}

#[test]
fn loops_lead_to_the_part_of_their_collection_that_is_used() {
    check(
        r#"locals {
          words = { a = "«one»" }
          lines = ["«two»"]
          sets  = { a = { word = "«three»", pin = "«four»", sku = "F2" } }
        }
        resource "a" "b" {
          for_each       = local.words
          admin_password = each.value
          custom_data    = join("", [for line in local.lines : line])
          client_secret  = [for key, set in local.sets : set.word]
          api_token      = local.sets[each.key].pin
          user_data      = script.value.content
          dynamic "disk" {
            content { caching = "None" }
          }
          additional_unattend_content {
            setting = "AutoLogon"
            content = "«<AutoLogon/>»"
          }
        }"#,
    );
}

#[test]
fn a_plan_marks_its_sensitive_values_and_repeats_them() {
    check(
        r#"{ "variables": { "word": { "value": "«Same-value-1»" }, "size": { "value": "F2" } },
        "resource_changes": [{ "change": {
          "after": { "admin_password": "«Same-value-1»", "note": "«n»", "sku": "F2" },
          "after_sensitive": { "note": true } } }],
        "provider_config_key": "azurerm",
        "expressions": { "admin_password": { "references": ["var.word"] } } }"#,
    );
}

#[test]
fn comments_hold_secrets_too() {
    check(
        "a = 1 # the password is «Hunter2!» for now, and the token is rotated\n\
         # variable \"db_password\" {\n#   default = \"«old»\"\n# }\n\
         /* https://me:«pw»@host.test/ Server=a;Password=«b»;User=c */",
    );
}

#[test]
fn broken_text_is_searched_as_well() {
    check("admin_password = \"«unterminated»\nsku = \"a\"");
    check("admin_password = “«smart»”\nsku = “a”");
    check("It's here: + admin_password = '«single»'\nclient_secret = «Bare123!»\nkey = var.a1");
    check("  \"adminPassword\": \"«cut»\n  \"adminUsername\": \"me\",\n }");
    check("protected_settings = jsonencode({ a = \"«b»\"\nresource \"c\" \"d\" { sku = \"e\" }");
}

#[test]
fn keys_are_known_by_their_form_under_any_name() {
    check(
        "a = <<E\n-----BEGIN RSA PRIVATE KEY-----\n«MIIE\nabc=»\n-----END RSA PRIVATE KEY-----\nE",
    );
    check(&format!("a = \"«{}==»\"", "Ab1+".repeat(22).split_at(86).0));
    check(r#"a = "{\"apiKey\":\"«k»\",\"b\":1} run --password «S3cret!» --password $PW""#);
    check(r#"a = "curl -H 'Authorization: Bearer «abc123xyz»'""#);
    check(r#"a = "AccountName=a;AccountKey=«k/1==»;EndpointSuffix=b""#);
}

#[test]
fn placeholders_and_public_keys_are_no_secrets() {
    check(r#"{ "a_password": "<redacted>", "passwordOrKey": "ssh-rsa AAAA", "token": "" }"#);
    check("admin_password = \"«P@ss{word}1»\"");
    check(r#"{ "a": "[format('Server={0};Password={1};Pwd={{word}}', parameters('b'))]" }"#);
}

#[test]
fn a_misspelled_name_still_marks_a_secret() {
    check(
        r#"admin_pasword = "«a1»"
        amdinpasswrd = "«a2»"
        protcted_setings = jsonencode({ a = "«a3»" })
        custom_dta = "«a4»"
        client_secert = "«a5»"
        variable "word" {
          sensitve = true
          default  = "«a6»"
        }
        passport = "b1"
        metadata = "b2"
        taken = "b3""#,
    );
    check(r#"{ "parameters": { "a": { "type": "secureStrng", "defaultValue": "«one»" } } }"#);
}

#[test]
fn a_stray_or_missing_quote_ends_no_secret() {
    for secret in [
        r#""«a"bcd»""#,
        r#""«a" b c»""#,
        r#""«a",b»""#,
        r#""«a"=b»""#,
        r##""«a"#b»""##,
        r#""«a"}b»""#,
        r#""«"abc»""#,
        r#""«say "this" now»""#,
        r#""«a"b"c»"#,
        r#""«a${b»""#,
        "\"«one\ntwo»\"",
        r#""«a","b»""#,
        r##""«a" #b»""##,
        r#""«a")Hunter22»"#,
        "“«a”b»”",
        "'«a'b»'",
        r#"«abc»""#,
        "«P@ss(w0rd»",
        "«12345678»",
    ] {
        check(&format!("admin_password = {secret}\nsku = \"F2\""));
    }
    check("{\n \"adminPassword\": \"«a\"b»\",\n \"sku\": \"F2\"\n}");
    check("{\n \"adminPassword\": \"[concat('«it's»')]\",\n \"sku\": \"F2\"\n}");
    check("admin_password \"«one»\"\nclient_secret == \"«two»\"");
    check("admin_password = \"«a»\" # for the 5\" disk\nsku = \"${lower(\"F2\")} b\"");
}

#[test]
fn commands_hold_secrets_in_prose_scripts_and_strings() {
    for command in [
        "az vmss create -n web --admin-password «hunter» --image Ubuntu2204",
        "az vmss create --admin-password '«two words»' -n web",
        "az vmss create --admin-password=«a&b;c» -n web",
        "az deployment group create -p adminPassword=«hunter» size=2",
        "az login --service-principal -u app -p «hunter» --tenant t",
        "curl -s -u me:«hunter» https://a.test",
        "curl -su me:«hunter» https://a.test",
        "az login -p «#a.b(c»",
        "curl --user 'me:«hunter»' https://a.test",
        "curl -H 'Authorization: Basic «bWU6aHVudGVy»' https://a.test",
        "ConvertTo-SecureString '«hunter»' -AsPlainText -Force",
        "ConvertTo-SecureString -AsPlainText -Force -String '«hunter»'",
        "echo '«hunter»' | ConvertTo-SecureString",
        "echo me:«hunter» | sudo chpasswd",
        "mysql -u root -p«hunter» db",
        "net user me «hunter» /add",
        "sshpass -p «hunter» ssh -p 22 host",
        "az.cmd login -p «hunter»",
        "sh onboard_agent.sh -w 1234 -s «hunter»",
        "schtasks /create /ru me /rp «hunter»",
        "tailscale up --authkey «hunter» && keytool -storepass «hunter2»",
        "setup.exe /SAPWD=«hunter»",
        "[Environment]::SetEnvironmentVariable('API_TOKEN', '«Hunter22»', 'Machine')",
        "CREATE USER me IDENTIFIED BY '«Hunter2»'",
        "isql Server=a;Pwd={«a;b»};Port=1",
        "curl https://a.test/api?code=«Hunter22» https://a.test/?code=404",
        "curl https://hooks.slack.com/services/«T0/B0/abc» -d a",
        "git clone https://«abcdefghijklmnopqrstuvwxyz234567»@a.test https://contoso@a.test",
        "mkdir -p /opt/app && ssh -p 22 host && docker run -p 80:80 app",
        "az login -p $PASSWORD and the --admin-password flag",
    ] {
        check(&format!("I ran `{command}` and it failed."));
        check(&format!("command = \"{command}\""));
        check(&format!("{{ \"command\": \"{command}\" }}"));
        check_all(&[("run.sh", command)]);
    }
    check("$p = ConvertTo-SecureString \"«hunter»\" -AsPlainText");
    check(r#"command = "ConvertTo-SecureString \"«hunter»\" -Force; az login -u ${a} -p «b»""#);
    check("az login \\\n  -u me \\\n  -p \"«hunter»\"");
    check(r#"az vmss extension set --protected-settings '«{"a": "b"}»' --custom-data init.yml"#);
    check(r#"args = ["--password", "«hunter»", "--token", local.a]"#);
    check("My password is «Hunter2!» and the token is rotated.");
}

#[test]
fn a_text_in_pieces_is_searched_as_a_whole() {
    check(r#"a = "curl -u ${var.user}:«one» https://${var.user}:«two»@a.test/${var.path}""#);
    check(r#"a = "run --password «one»${var.salt}«two» --token ${var.token}/path -n a""#);
    check(r#"{ "a": "[concat('az login -u ', parameters('user'), ' -p «one» -t a')]" }"#);
    check(r#"{ "a": "[concat('run --password ', '«one»', ' --name ', 'web')]" }"#);
    check(r#"{ "a": "[concat('run --password ', parameters('a'), ' --name web')]" }"#);
}

#[test]
fn what_a_rendering_block_is_made_from_is_followed() {
    let main = r#"resource "a" "b" {
        custom_data    = data.cloudinit_config.boot.rendered
        admin_password = terraform_data.kept.output
      }
      data "cloudinit_config" "boot" {
        part { content = data.template_file.join[0].rendered }
      }
      data "template_file" "join" { vars = { word = var.word, pin = "«one»" } }
      data "template_file" "other" { template = "plain" }
      resource "terraform_data" "kept" { input = "«two»" }"#;
    let other = r#"data "template_file" "join" { template = "plain" }"#;
    check_all(&[("main.tf", main), ("a.tfvars", r#"word = "«three»""#), ("b/main.tf", other)]);
}

#[test]
fn a_secret_is_known_under_less_usual_names() {
    check(
        r#"password_for_admin_user = "«one»"
        name_for_secret_store = "a"
        pfx_base64 = "«two»"
        pfx_path = "a.pfx"
        admin_password = "«<Hunter22x>»"
        environment = [{ key = "DB_PASSWORD", value = "«three»" }, { key = "PORT", value = "80" }]
        resource "azurerm_key_vault_secret" "a" { value_wo = "«four»" }"#,
    );
}

#[test]
fn a_password_is_secret_wherever_it_is_repeated() {
    check(
        r#"I tried «Tr0ub4dor»: it failed.
        admin_password = "«Tr0ub4dor»"
        client_secret  = "«correcthorse»"
        command        = "join me/«Tr0ub4dor»x «correcthorse»"
        protected_settings = jsonencode({ password = "«0pen-sesame»" })
        note = "was «0pen-sesame» once""#,
    );
}

#[test]
fn a_message_does_not_repeat_a_password_in_base64() {
    let request = Request::new(vec![File::new("main.tf", "admin_password = \"Tr0ub4dor\"")]);
    assert_eq!(Concealer::new(&request).mask("It is `VHIwdWI0ZG9y`."), "It is `********`.");
}

#[test]
fn a_fix_does_not_repeat_a_password_that_it_makes_a_name_of() {
    let request = Request::new(vec![File::new("main.tf", "admin_password = \"Tr0ub4d!or&3\"")]);
    for name in ["Tr0ub4dor3", "Tr0ub4dor", "tr0ub4d", "VHIwdWI0Z"] {
        assert_eq!(Concealer::new(&request).mask(&format!("Use `{name}`")), "Use `********`");
    }
}

#[test]
fn a_password_from_before_a_change_stays_secret() {
    let mut request = Request::new(vec![File::new("main.tf", "# was Tr0ub4dor")]);
    request.before.push(File::new("main.tf", "admin_password = \"Tr0ub4dor\""));
    let columns: Vec<_> = secrets(&request).iter().map(|it| it.range.start.column).collect();
    assert_eq!(columns, [7]);
}

#[test]
fn code_that_shares_a_word_with_a_secret_stays() {
    check(
        r#"admin_password = try(var.a, "«settings»", "«password»", "«network1»")
        settings   = try(var.settings.network1, var.app_settings, {})
        mode       = "password"
        subnet_key = "web_subnet1"
        lz_key     = "launchpad"
        deploy_key = "«hunter2»""#,
    );
    check_all(&[("a.tf.json", r#"{ "custom_data": "${f(\"«a»\", var.b)}", "sku": "F2" }"#)]);
}

#[test]
fn a_name_is_followed_only_into_the_module_that_it_is_for() {
    let root = r#"module "a" {
        source   = "./a"
        settings = { word = "«one»" }
      }
      module "b" {
        source   = "./b"
        settings = { word = "two" }
      }"#;
    let reader = r#"variable "settings" { default = "«three»" }
      resource "c" "d" { protected_settings = jsonencode(var.settings) }"#;
    let other = r#"variable "settings" { default = "four" }"#;
    check_all(&[("main.tf", root), ("a/main.tf", reader), ("b/main.tf", other)]);
}

#[test]
fn json_that_is_read_into_a_secret_stays_json() {
    let main = r#"protected_settings = file("hidden.json")"#;
    check_all(&[("main.tf", main), ("hidden.json", r#"{ "word": "«one»", "retries": 2 }"#)]);
}

#[test]
fn any_damage_leaves_places_that_are_ordered_and_inside_the_text() {
    let mut random = fastrand::Rng::with_seed(7);
    let whole: Vec<_> = [SCALE_SET, TEMPLATE].concat().chars().collect();
    for _ in 0..300 {
        let start = random.usize(..whole.len());
        let mut text = whole[start..random.usize(start..=whole.len())].to_vec();
        for _ in 0..4 {
            text.insert(
                random.usize(..=text.len()),
                random.choice("\"'\\{}$#é“\n".chars().collect::<Vec<_>>()).unwrap(),
            );
        }
        let files = [File::new("paste", String::from_iter(text).replace(['«', '»'], ""))];
        let marks: String = marked(&files)[0].matches(['«', '»']).collect();
        assert_eq!(marks, "«»".repeat(marks.chars().count() / 2));
    }
}

#[test]
fn bicep_has_its_secrets_between_quotes_and_its_names_spared() {
    check(
        r"@description('The password of the admin')
@secure()
param word string = '«it\'s»'
param adminPassword2 string?
param secrets resourceInput<'Microsoft.Compute/virtualMachineScaleSets@2024-11-01'>.properties?
var tail = '«end»'
var script = '''«
echo hi
»'''
resource secret 'Microsoft.KeyVault/vaults/secrets@2023-07-01' = {
  name: 'entry'
  properties: { value: '«stored»' }
}
resource set 'Microsoft.Compute/virtualMachineScaleSets@2024-07-01' = if (mode =~ 'on') {
  name: 'web'
  a: { adminPassword: adminPassword2 }
  b: { adminPassword: given.?login ?? '«a»${tail}«b»' }
  c: { adminPassword: «Xk3!unquoted» }
  adminPassword: adminPassword
  adminPassword = '«wrong sign»'
  customData: base64(script)
  protectedSettings: {
    key: vault.getSecret('entry')
  }
}",
    );
}

#[test]
fn a_secret_is_followed_through_the_loops_of_bicep() {
    for (before, head, value) in [
        ("var all = ['«one»']", "(item, i) in all", "item"),
        ("", "item in ['«one»']", "item"),
        ("", "(item, i) in [{ word: '«one»', size: 'small' }]", "item.word"),
    ] {
        let text = format!(
            "{before}\nresource a 'A.B/c@1' = [for {head}: {{\n  adminPassword: {value}\n}}]\n"
        );
        check_all(&[("main.bicep", &text)]);
    }
}

#[test]
fn secure_parameters_of_bicep_are_secret_wherever_they_are_given() {
    check_all(&[
        (
            "m/set.bicep",
            "@secure()\nparam word string\n@sys.secure()\ntype hush = string\nparam other hush\n\
             param login {\n  user: string\n  @secure()\n  phrase: string\n}\n\
             var customData = loadTextContent('init.txt')",
        ),
        (
            "main.bicep",
            "param outer string\nmodule a 'm/set.bicep' = {\n  name: 'a'\n  params: {\n    word: outer\n    \
             other: '«one»'\n    login: { user: 'me', phrase: '«two»' }\n  }\n}",
        ),
        (
            "a.bicepparam",
            "using 'main.bicep'\nparam outer = readEnvironmentVariable('OUTER', '«three»')",
        ),
        ("a.json", r#"{"parameters": {"outer": {"value": "«four»"}}}"#),
        ("m/init.txt", "«five»"),
    ]);
}

#[test]
fn a_paste_is_searched_in_each_format_that_it_holds() {
    let terraform = "variable \"x\" {\n  default = \"«one»\"\n}\nadmin_password = \"${var.x}\"\n";
    let template =
        "{\n  \"variables\": { \"y\": \"«two»\" },\n  \"token\": \"[variables('y')]\"\n}\n";
    let bicep = "@secure()\nparam z string = '«three»'\n";
    for [first, second] in [[template, terraform], [terraform, template], [terraform, bicep]] {
        let text = format!("{first}\n{second}");
        let found = marked(&[File::new("paste", text.replace(['«', '»'], ""))]).concat();
        let secrets = ["«one»", "«two»", "«three»"].into_iter().filter(|it| text.contains(it));
        assert_eq!(secrets.filter(|it| found.contains(it)).count(), 2, "{found}");
    }
    check(&format!("{{\"error\": {{\"code\": \"InvalidParameter\"}}}}\n{terraform}"));
    check("// @secure()\n// param word string = '«one»'");
}

#[test]
fn a_reference_is_followed_however_it_is_written() {
    for value in [
        "local.words.0",
        "format(\"%s\", local.words...)",
        "one([for word in local.words : word if word != \"\"])",
        "provider::a::b(local.words)",
    ] {
        check(&format!("locals {{\n  words = [\"«one»\"]\n}}\nadmin_password = {value}"));
    }
    check("var login = { key: '«one»' }\nvar disk = { key: 'a' }\nvar token = login.key");
    check(r#"{ "variables": { "a": { "key": "«one»" }, "token": "[variables('a').key]" } }"#);
}

#[test]
fn a_declaration_makes_a_secret_however_it_is_written() {
    check("@secure()\n@metadata({ owner: 'me' })\nparam word string = '«one»'");
    check("param size int\n@secure\nparam word string = '«one»'\nparam pin secureString = '«two»'");
    check("variable \"word\" {\n  sensitive = \"true\"\n  default = \"«one»\"\n}");
    check(
        r#"resource "azapi_resource" "a" {
          type = "Microsoft.KeyVault/vaults/secrets@2023-07-01"
          body = { properties = { value = "«one»" } }
        }"#,
    );
    let json = r#"{ "resource": { "azurerm_key_vault_secret": { "a": { "value": "«one»" } } } }"#;
    check_all(&[("main.tf.json", json)]);
}

#[test]
fn a_file_is_secret_even_if_its_path_is_computed() {
    for path in ["local.path", "\"${var.stage}.txt\"", "pathexpand(local.path)"] {
        let mark = if path.contains("local") { "«a/prod.txt»" } else { "a/prod.txt" };
        let main = format!("locals {{ path = \"{mark}\" }}\nadmin_password = file({path})");
        check_all(&[("main.tf", &main), ("a/prod.txt", "«one»"), ("a/prod.csv", "two")]);
    }
}

#[test]
fn a_file_that_is_read_by_its_whole_name_is_not_taken_for_a_computed_one() {
    let main = "custom_data = file(\"${var.role}.txt\")\nsku = file(\"${path.module}/size.txt\")";
    check_all(&[("main.tf", main), ("web.txt", "«one»"), ("size.txt", "Standard_F2")]);
}

#[test]
fn a_file_is_searched_as_what_it_holds_whatever_its_name() {
    for text in [
        "locals {\n  word = \"«one»\"\n}\nadmin_password = local.word",
        "{\n\"variables\": { \"word\": \"«one»\" },\n\"token\": \"[variables('word')]\" }",
        "@secure()\nparam word string = '«one»'",
    ] {
        for name in ["a.tfvars.json", "a.tf.json", "a.json", "a.tfvars", "a.tf", "a.bicep"] {
            let found = marked(&[File::new(name, text.replace(['«', '»'], ""))]).concat();
            assert!(found.contains("«one»"), "{name}: {found}");
        }
    }
}

#[test]
fn a_template_inside_terraform_is_followed() {
    let template = r#"{
      "parameters": { "pin": { "type": "securestring" } },
      "variables": { "word": "«one»", "size": "F2" },
      "resources": [{ "adminPassword": "«[variables('word')]»" }]
    }"#;
    for content in [format!("<<JSON\n{template}\nJSON"), format!("jsonencode({template})")] {
        check(&format!(
            r#"resource "a" "b" {{
              parameters_content = jsonencode({{ pin = {{ value = "«two»" }}, n = {{ value = "2" }} }})
              template_content   = {content}
            }}"#
        ));
    }
}

#[test]
fn a_secure_type_marks_what_is_of_it_and_no_other_parameter() {
    let template = r##"{
      "definitions": {
        "hush": { "type": "securestring" },
        "entry": { "type": "object", "properties": { "value": { "$ref": "#/definitions/hush" } } }
      },
      "parameters": { "word": { "$ref": "#/definitions/hush", "defaultValue": "«one»" } }
    }"##;
    let bicep = "@secure()\nparam word string\ntype entry = {\n  @secure()\n  value: string\n}";
    let values = r#"{ "parameters": { "word": { "value": "«two»" }, "size": { "value": "F2" },
      "entries": { "value": [{ "name": "a", "value": "«three»" }] } } }"#;
    check_all(&[("main.json", template), ("main.parameters.json", values)]);
    check_all(&[("main.bicep", bicep), ("main.parameters.json", values)]);
}

#[test]
fn bicep_is_followed_through_aliases_and_functions() {
    let main = "import { word as other, size } from 'a.bicep'\nvar token = '${other}${f()}'";
    let library = "var word = '«one»'\nfunc f() string =>\n  '«two»'\nvar size = 'F2'";
    check_all(&[("main.bicep", main), ("a.bicep", library)]);
    check("var store = { key: '«one»', name: 'a' }\nvar customData = base64(store.key)");
}

#[test]
fn the_name_of_a_type_leads_to_no_other_parameter() {
    check("@secure()\nparam word string\nparam size string = 'F2'\n\n{\n  \"parameters\": {}\n}");
}

#[test]
fn any_file_of_terragrunt_may_hand_its_objects_on() {
    check_all(&[
        ("terragrunt.hcl", "inputs = local.shared"),
        ("env.hcl", "locals {\n  shared = { word = \"«one»\", sku = \"F2\" }\n}"),
        ("main.tf", "variable \"word\" { sensitive = true }"),
    ]);
}

#[test]
fn the_content_of_a_sensitive_file_or_a_certificate_is_secret() {
    check(
        r#"resource "local_sensitive_file" "a" {
  filename = "a.conf"
  content  = "«Zq81-vK»"
}
resource "azurerm_key_vault_certificate" "a" {
  name = "web"
  certificate { contents = "«MIIKcQIBAzCC»" }
}
resource "local_file" "a" { content = "hello" }"#,
    );
}
