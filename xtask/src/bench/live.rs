//! How long a writer waits: for diagnostics after a keystroke, and for a page after a save.

use std::ffi::OsStr;
use std::io::{BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use url::Url;

use super::timing::{Milliseconds, median};
use super::{Args, Corpus, Mix, corpus, hugo};

const TYPED_AMONG: usize = 10_000;
const SERVED: usize = 1000;
const ROUNDS: usize = 21;

pub fn table(binary: &Path, on_disk: &Path, args: &Args) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("bench").tempdir_in(on_disk)?;
    let [typed, served, theirs] = ["typed", "served", "hugo"].map(|name| folder.path().join(name));
    Corpus { size: TYPED_AMONG, mix: Mix::Varied, seed: args.seed }.write(&typed)?;
    Corpus { size: SERVED, mix: Mix::Npcs, seed: args.seed }.write(&served)?;
    hugo::write(binary, &served, &theirs)?;

    println!("\n| Wait | Median | Worst |\n|---|--:|--:|");
    row(
        &format!("`lsp`, {TYPED_AMONG} entries: keystroke to diagnostics"),
        keystrokes(binary, &typed)?,
    );
    let page = format!("/entries/{}.html", corpus::id(0));
    let ours = saves(binary, "serve", &served, &page, Corpus::edit_one)?;
    row(&format!("`serve`, {SERVED} entries: save to page"), ours);
    let page = format!("/npcs/{}/", corpus::id(0));
    row("`hugo server`, the same", saves(&args.hugo, "server", &theirs, &page, hugo::edit_one)?);
    Ok(())
}

/// The first round includes starting up, and is left out.
fn row(wait: &str, mut times: Vec<Duration>) {
    times.remove(0);
    let worst = times.iter().copied().max().unwrap_or_default();
    println!("| {wait} | {} | {} |", Milliseconds(median(times)), Milliseconds(worst));
}

/// Keystrokes come at uneven gaps, so that some arrive during a check of the whole project.
fn keystrokes(binary: &Path, project: &Path) -> Result<Vec<Duration>> {
    let mut server = Server(
        Command::new(binary).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?,
    );
    let mut input = server.0.stdin.take().context("no input")?;
    let mut output = BufReader::new(server.0.stdout.take().context("no output")?);
    let file = corpus::path(project, 0);
    let (uri, text) =
        (Url::from_file_path(&file).ok().context("no URL")?, fs::read_to_string(&file)?);
    Message::from(Request::new(0.into(), "initialize".into(), json!({ "capabilities": {} })))
        .write(&mut input)?;
    let mut notify = |method: &str, params: Value| {
        Message::from(Notification::new(method.into(), params)).write(&mut input)
    };
    notify("initialized", json!({}))?;
    let keystroke = |round: usize| {
        thread::sleep(Duration::from_millis(60 + 7 * round as u64));
        let text = format!("stress = {}\n{text}", 100 + round);
        let document =
            json!({ "uri": uri.as_str(), "version": round, "languageId": "toml", "text": text });
        let method = if round == 0 { "textDocument/didOpen" } else { "textDocument/didChange" };
        let start = Instant::now();
        notify(method, json!({ "textDocument": document, "contentChanges": [{ "text": text }] }))?;
        loop {
            if let Message::Notification(news) =
                Message::read(&mut output)?.context("the server left")?
                && news.params["version"] == round
            {
                ensure!(news.params["diagnostics"][0].is_object(), "the wrong Stress went unseen");
                return Ok(start.elapsed());
            }
        }
    };
    (0..=ROUNDS).map(keystroke).collect()
}

fn saves(
    program: impl AsRef<OsStr>,
    command: &str,
    site: &Path,
    page: &str,
    edit: fn(&Path, usize) -> Result<()>,
) -> Result<Vec<Duration>> {
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
    let mut program = Command::new(program);
    program.args([command, "--port", &port.to_string()]).current_dir(site);
    let _server = Server(program.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
    wait_for(port, page, "200 OK")?;
    let save = |round: usize| {
        // The pauses vary, so that they don't line up with any timer on which a server gathers its
        // events.
        thread::sleep(Duration::from_millis(1000 + 47 * round as u64));
        let start = Instant::now();
        edit(site, round)?;
        wait_for(port, page, &format!("Edit{round} "))?;
        Ok(start.elapsed())
    };
    (0..=ROUNDS).map(save).collect()
}

fn wait_for(port: u16, page: &str, text: &str) -> Result<()> {
    let get = || {
        let (mut stream, mut response) =
            (TcpStream::connect((Ipv4Addr::LOCALHOST, port))?, String::new());
        stream.write_all(format!("GET {page} HTTP/1.0\r\nHost: localhost\r\n\r\n").as_bytes())?;
        stream.read_to_string(&mut response).map(|_| response)
    };
    let start = Instant::now();
    while !get().is_ok_and(|response| response.contains(text)) {
        ensure!(start.elapsed() < Duration::from_secs(60), "{page} never had `{text}`");
        thread::sleep(Duration::from_millis(3));
    }
    Ok(())
}

/// A server process, which is stopped when this is dropped.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
