//! A small editor that talks to `bestiary lsp`. In a text, `‸` marks the cursor.

use std::collections::HashMap;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use url::Url;

use crate::sandbox::{PATIENCE, Running, Sandbox};

pub struct Editor<'a> {
    sandbox: &'a Sandbox,
    server: Running,
    messages: Receiver<Message>,
    open: Vec<String>,
    /// Counts requests and versions alike.
    clock: i32,
    diagnostics: HashMap<PathBuf, Vec<Value>>,
}

impl<'a> Editor<'a> {
    pub fn start(sandbox: &'a Sandbox) -> Self {
        let mut server = Running(
            sandbox.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap(),
        );
        let mut output = BufReader::new(server.0.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                _ = sender.send(message);
            }
        });
        let mut editor = Self {
            sandbox,
            server,
            messages,
            open: Vec::new(),
            clock: 0,
            diagnostics: HashMap::new(),
        };
        editor.request(
            "initialize",
            json!({ "capabilities": {}, "rootUri": editor.document("")["uri"] }),
        );
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn document(&self, file: &str) -> Value {
        json!({ "uri": Url::from_file_path(self.sandbox.path(file)).unwrap().as_str(), "version": self.clock })
    }

    /// Opens or changes a buffer.
    pub fn write(&mut self, file: &str, text: &str) {
        self.clock += 1;
        let mut document = self.document(file);
        if self.open.iter().any(|open| open == file) {
            return self.notify(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            );
        }
        self.open.push(file.into());
        (document["languageId"], document["text"]) = ("toml".into(), text.into());
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, file: &str) {
        self.open.retain(|open| open != file);
        self.notify("textDocument/didClose", json!({ "textDocument": self.document(file) }));
    }

    /// Waits until the file's diagnostics are of exactly these rules.
    #[track_caller]
    pub fn sees(&mut self, file: &str, rules: &[&str]) -> Vec<Value> {
        loop {
            let found = self.diagnostics.get(&self.sandbox.path(file));
            if let Some(found) = found.filter(|found| found.iter().map(|it| &it["code"]).eq(rules))
            {
                return found.clone();
            }
            self.receive();
        }
    }

    pub fn has_heard_of(&self, file: &str) -> bool {
        self.diagnostics.contains_key(&self.sandbox.path(file))
    }

    /// Asks about the cursor.
    pub fn ask(&mut self, what: &str, file: &str, text: &str) -> Value {
        self.write(file, &text.replace('‸', ""));
        let before = text.split_once('‸').unwrap().0;
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        self.request(
            &format!("textDocument/{what}"),
            json!({ "textDocument": self.document(file), "position": position }),
        )
    }

    /// The text after taking one completion.
    #[track_caller]
    pub fn complete(&mut self, file: &str, text: &str, label: &str) -> String {
        let list = self.ask("completion", file, text);
        let item =
            list["items"].as_array().into_iter().flatten().find(|item| item["label"] == label);
        apply(
            &text.replace('‸', ""),
            &item.unwrap_or_else(|| panic!("no {label} in {text}"))["textEdit"],
        )
    }

    /// The text after taking one of a line's actions.
    #[track_caller]
    pub fn act(&mut self, file: &str, text: &str, line: u32, title: &str) -> String {
        self.write(file, text);
        let (document, cursor) = (self.document(file), json!({ "line": line, "character": 0 }));
        let params = json!({ "textDocument": document, "range": { "start": cursor, "end": cursor }, "context": { "diagnostics": [] } });
        let actions = self.request("textDocument/codeAction", params);
        let action = actions
            .as_array()
            .unwrap()
            .iter()
            .find(|action| action["title"].as_str().unwrap().contains(title));
        let action = action.unwrap_or_else(|| panic!("no {title} in {actions}"));
        apply(text, &action["edit"]["changes"][document["uri"].as_str().unwrap()][0])
    }

    /// The result, or else the error.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.clock += 1;
        self.send(Request::new(self.clock.into(), method.into(), params).into());
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result.unwrap_or_else(|error| json!(error));
            }
        }
    }

    pub fn quit(mut self) {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        assert!(self.server.0.wait().unwrap().success());
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.0.stdin.as_mut().unwrap()).unwrap();
    }

    #[track_caller]
    fn receive(&mut self) -> Message {
        let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
            panic!("still {:#?}", self.diagnostics)
        };
        if let Message::Notification(Notification { method, params }) = &message {
            assert_eq!(method, "textDocument/publishDiagnostics", "{params}");
            let file = Url::parse(params["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
            self.diagnostics.insert(file, params["diagnostics"].as_array().unwrap().clone());
        }
        message
    }
}

fn apply(text: &str, edit: &Value) -> String {
    let mut units: Vec<_> = text.encode_utf16().collect();
    let [start, end] = ["start", "end"].map(|end| {
        let [line, column] =
            ["line", "character"].map(|key| edit["range"][end][key].as_u64().unwrap() as usize);
        text.split_inclusive('\n').take(line).flat_map(str::encode_utf16).count() + column
    });
    units.splice(start..end, edit["newText"].as_str().unwrap().encode_utf16());
    String::from_utf16(&units).unwrap()
}
