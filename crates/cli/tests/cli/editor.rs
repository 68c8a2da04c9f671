//! A small client of the language server, which edits and applies actions as an editor does.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};
use url::Url;

use crate::project::Project;

pub(crate) struct Editor<'p> {
    project: &'p Project,
    server: Child,
    output: BufReader<ChildStdout>,
    version: i32,
    /// The open files by name.
    pub(crate) texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Vec<Value>>,
}

impl<'p> Editor<'p> {
    pub(crate) fn new(project: &'p Project) -> Self {
        Self::with(project, &[""], json!({}))
    }

    pub(crate) fn with(project: &'p Project, folders: &[&str], capabilities: Value) -> Self {
        let mut server = project.command("lsp").current_dir("/").spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let (texts, diagnostics) = Default::default();
        let mut editor = Self { project, server, output, version: 0, texts, diagnostics };
        let folders: Vec<_> = folders.iter().map(|it| json!({ "uri": editor.uri(it) })).collect();
        let params = json!({ "workspaceFolders": folders, "capabilities": capabilities });
        editor.ask("initialize", params).response_result.unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    pub(crate) fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.project.path(name)).unwrap().into()
    }

    pub(crate) fn write(&mut self, body: &str) {
        let input = self.server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    /// The next message, which has to be a response without an ID. The library only quotes those.
    pub(crate) fn refusal(&mut self) -> String {
        Message::read(&mut self.output).unwrap_err().to_string()
    }

    pub(crate) fn tell(&mut self, method: &str, params: Value) {
        let message = Message::from(Notification::new(method.into(), params));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    /// The server publishes all that is due before it answers.
    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Response {
        let message = Message::from(Request::new(1.into(), method.into(), params));
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
        loop {
            match Message::read(&mut self.output).unwrap().unwrap() {
                Message::Response(response) => return response,
                Message::Notification(Notification { params, .. }) => {
                    let all = params["diagnostics"].as_array().unwrap().clone();
                    self.diagnostics.insert(params["uri"].as_str().unwrap().into(), all);
                }
                Message::Request(request) => panic!("{request:?}"),
            }
        }
    }

    pub(crate) fn open(&mut self, name: &str) {
        self.set(name, &self.project.read(name));
    }

    /// Opens a file with a text, or changes it. Nothing is saved.
    pub(crate) fn set(&mut self, name: &str, text: &str) {
        self.version += 1;
        let (uri, version) = (self.uri(name), self.version);
        let document = json!({ "uri": uri, "version": version, "languageId": "", "text": text });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        let is_open = self.texts.insert(name.into(), text.into()).is_some();
        self.tell(if is_open { "textDocument/didChange" } else { "textDocument/didOpen" }, params);
    }

    pub(crate) fn close(&mut self, name: &str) {
        self.texts.remove(name);
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub(crate) fn changed_on_disk(&mut self, name: &str) {
        let changes = json!([{ "uri": self.uri(name), "type": 2 }]);
        self.tell("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    }

    /// Those of a file up to a severity, of which an error is 1.
    pub(crate) fn diagnostics(&mut self, name: &str, up_to: u64) -> Vec<Value> {
        self.ask("wait", Value::Null);
        let mut all = self.diagnostics.get(&self.uri(name)).cloned().unwrap_or_default();
        all.retain(|it| it["severity"].as_u64().unwrap() <= up_to);
        all
    }

    pub(crate) fn errors(&mut self, name: &str) -> Vec<String> {
        self.diagnostics(name, 1).iter().map(|it| it["code"].as_str().unwrap().into()).collect()
    }

    /// The actions of a kind for a whole file.
    pub(crate) fn actions(&mut self, name: &str, kind: &str) -> Vec<Value> {
        let at = |line| json!({ "line": line, "character": 0 });
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "range": { "start": at(0), "end": at(9999) },
            "context": { "diagnostics": [], "only": [kind] },
        });
        let actions = self.ask("textDocument/codeAction", params).response_result.unwrap();
        serde_json::from_value(actions).unwrap()
    }

    /// Applies the first action whose title has some words.
    pub(crate) fn apply(&mut self, name: &str, kind: &str, words: &str) {
        let actions = self.actions(name, kind);
        let action = actions.iter().find(|it| it["title"].as_str().unwrap().contains(words));
        let changes = &action.unwrap_or_else(|| panic!("{actions:#?}"))["edit"]["changes"];
        for (uri, edits) in changes.as_object().unwrap() {
            let name = uri.strip_prefix(&self.uri("")).unwrap().trim_start_matches('/');
            let text = self.texts.get(name).cloned().unwrap_or_else(|| self.project.read(name));
            let mut units: Vec<_> = text.encode_utf16().collect();
            for edit in edits.as_array().unwrap().iter().rev() {
                let [start, end] = ["start", "end"].map(|it| offset(&text, &edit["range"][it]));
                units.splice(start..end, edit["newText"].as_str().unwrap().encode_utf16());
            }
            self.set(name, &String::from_utf16(&units).unwrap());
        }
    }

    /// What shows where some words start in an open file.
    pub(crate) fn hover(&mut self, name: &str, words: &str) -> String {
        let before = self.texts[name].split_once(words).unwrap().0;
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count() + 1;
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let params = json!({ "textDocument": { "uri": self.uri(name) }, "position": position });
        let hover = self.ask("textDocument/hover", params).response_result.unwrap();
        hover["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    /// The text of an open file in a range.
    pub(crate) fn text_at(&self, name: &str, range: &Value) -> String {
        let text = &self.texts[name];
        let [start, end] = ["start", "end"].map(|it| offset(text, &range[it]));
        String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[start..end]).unwrap()
    }

    /// The exit status and the log.
    pub(crate) fn quit(mut self) -> (i32, String) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        let output = self.server.wait_with_output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }
}

fn offset(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
    text.split_inclusive('\n').take(line).flat_map(str::encode_utf16).count() + character
}
