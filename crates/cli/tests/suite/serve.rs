//! The live preview, as a browser sees it.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::sandbox::{CAPTAIN, PATIENCE, Running, Sandbox, gif, grunt, wrong_captain};

const FILE: &str = "content/captain.toml";
const PAGE: &str = "/entries/captain.html";
const OVERLAY: &str = "bestiary-findings";

struct Server {
    _process: Running,
    address: String,
}

impl Server {
    fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        let mut process = Running(
            sandbox
                .command(&["serve", "--port", "0"])
                .args(flags)
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let mut output = BufReader::new(process.0.stdout.take().unwrap());
        let mut lines = output.by_ref().lines().map(Result::unwrap);
        let address = lines.find_map(|line| {
            Some(line.strip_prefix("Serving http://")?.split_once('/')?.0.to_owned())
        });
        std::thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        Self { _process: process, address: address.unwrap() }
    }

    /// The whole response, with its status line.
    fn send(&self, request: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    fn get(&self, path: &str) -> String {
        self.send(&format!("GET {path}"), &self.address)
    }

    #[track_caller]
    fn until(&self, path: &str, is_ready: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let response = self.get(path);
            if is_ready(&response) {
                return response;
            }
            assert!(start.elapsed() < PATIENCE, "{response}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    #[track_caller]
    fn shows(&self, path: &str, text: &str) -> String {
        self.until(path, |response| response.contains(text))
    }
}

#[test]
fn it_serves_what_build_writes_and_writes_nothing() {
    let sandbox = Sandbox::project();
    let before = sandbox.files("");
    let server = Server::start(&sandbox, &[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(server.get("/?q=1").lines().next(), Some("HTTP/1.1 200 OK"));
    assert!(server.get("/site.css").contains("Content-Type: text/css"));
    assert_eq!(sandbox.files(""), before);

    sandbox.ok(&["build", "--format", "html"]);
    for (path, bytes) in sandbox.files("dist/html") {
        let built = String::from_utf8_lossy(&bytes);
        let served = server.get(&format!("/{}", path.to_str().unwrap().replace('\\', "/")));
        assert!(served.contains(built.split("</body>").next().unwrap()), "{}", path.display());
    }
}

#[test]
fn it_answers_only_this_computer_and_only_from_the_site() {
    let sandbox = Sandbox::project();
    let server = Server::start(&sandbox, &[]);
    for (request, host, status) in [
        ("GET /", "LocalHost:8080", 200),
        ("HEAD /", "[::1]", 200),
        ("GET /", "example.com", 403),
        ("GET /", "localhost.example.com:3000", 403),
        ("GET /.bestiary/version", "example.com", 403),
        ("POST /", "localhost", 405),
        ("GET /bestiary.toml", "localhost", 404),
        ("GET /../content/captain.toml", "localhost", 404),
        ("GET /%2e%2e%2fbestiary.toml", "localhost", 404),
    ] {
        assert!(
            server.send(request, host).starts_with(&format!("HTTP/1.1 {status}")),
            "{request} {host}"
        );
    }
    let port = server.address.split_once(':').unwrap().1;
    sandbox.run(&["serve", "--port", port]).refuses("--port");
    Sandbox::empty().run(&["serve", "--port", "0"]).refuses("no `bestiary.toml`");
}

#[test]
fn it_follows_saves_renames_and_new_folders() {
    let sandbox = Sandbox::project();
    let server = Server::start(&sandbox, &[]);
    let rename = |from, to| fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    let page = server.get(PAGE);
    let version = page.split_once("data-version=\"").unwrap().1.split_once('"').unwrap().0;
    std::thread::scope(|scope| {
        let browser = scope.spawn(|| server.get(&format!("/.bestiary/version?{version}")));
        sandbox.edit(FILE, "Tides", "Knots");
        assert!(!browser.join().unwrap().ends_with(version));
    });
    server.shows(PAGE, "Knots");

    sandbox.write("content/.captain.tmp", CAPTAIN.replace("Tides", "Charts"));
    rename("content/.captain.tmp", FILE);
    server.shows(PAGE, "Charts");
    rename(FILE, "content/skipper.toml");
    server.shows("/entries/skipper.html", "Charts");
    server.shows(PAGE, "404 Not Found");

    sandbox.write("other/deep/guard.toml", grunt("Guard", ""));
    rename("content", "old");
    rename("other", "content");
    server.shows("/entries/guard.html", "200 OK");
    sandbox.edit("content/deep/guard.toml", "Rowing", "Sailing");
    server.shows("/entries/guard.html", "Sailing");
    sandbox.edit("bestiary.toml", "Test", "Retitled");
    server.shows("/", "Retitled");
}

#[test]
fn errors_lie_over_the_last_good_page_until_mended() {
    let sandbox = Sandbox::project();
    sandbox.write(FILE, wrong_captain());
    let server = Server::start(&sandbox, &[]);
    server.shows("/", "error[stress-mismatch] content/captain.toml:8:10");
    sandbox.write(FILE, CAPTAIN);
    server.until(PAGE, |page| page.contains("Tides") && !page.contains(OVERLAY));

    sandbox.write(FILE, format!("{}\"<img>\" = 1", CAPTAIN.replace("Tides", "Knots")));
    let page = server.shows(PAGE, "&lt;img&gt;");
    assert!(page.contains("Tides") && !page.contains("<img>"));
    sandbox.write(FILE, CAPTAIN).remove("bestiary.toml");
    server.shows(PAGE, "read `bestiary.toml`");
    sandbox.write("bestiary.toml", "title = \"Test\"");
    server.until(PAGE, |page| !page.contains(OVERLAY));
}

#[test]
fn it_follows_the_theme_and_images() {
    let sandbox = Sandbox::project();
    let server = Server::start(&sandbox, &[]);
    sandbox.write("theme/html/entry.html", "<body>Own {{ entry.name }}</body>");
    server.shows(PAGE, "Own Captain");
    server.shows("/nowhere.html", "404");
    sandbox.write("theme/html/entry.html", "{{ entry.nmae }}");
    assert!(server.shows(PAGE, "theme/html/entry.html").contains("Own Captain"));
    fs::remove_dir_all(sandbox.path("theme")).unwrap();
    server.until(PAGE, |page| page.contains("Tides") && !page.contains(OVERLAY));

    sandbox.write(
        FILE,
        format!("{CAPTAIN}image = {{ path = \"../art/faces/her.gif\", alt = \"Her\" }}"),
    );
    server.shows(PAGE, OVERLAY);
    for picture in ["one", "two"] {
        sandbox.write("art/faces/her.gif", gif(picture.as_bytes().try_into().unwrap()));
        server.until(PAGE, |page| {
            let name = page.split_once("images/").and_then(|(_, rest)| rest.split_once('"'));
            name.is_some_and(|(name, _)| {
                server.get(&format!("/images/{name}")).contains(&format!("\0{picture}\0"))
            })
        });
    }
}

#[test]
fn secrets_need_gm_even_in_findings() {
    let sandbox = Sandbox::project();
    sandbox.write("content/kraken.toml", grunt("Kraken", "secret = true"));
    let (public, gm) = (Server::start(&sandbox, &[]), Server::start(&sandbox, &["--gm"]));
    public.shows("/entries/kraken.html", "404 Not Found");
    gm.shows("/entries/kraken.html", "200 OK");
    sandbox
        .write("content/kraken.toml", grunt("Kraken", "secret = true\nbroken"))
        .write(FILE, format!("{CAPTAIN}description = \"[[krakn]]\""));
    assert!(gm.shows(PAGE, "2 errors").contains("content/kraken.toml"));
    assert!(!public.shows(PAGE, "2 errors").contains("kraken"));
}

#[test]
fn the_public_panel_hides_a_finding_by_where_it_is() {
    let variant = "name = \"Beast\"\nextends = \"will\"\ndescription = \"unclosed";
    let hidden = [
        ("content/rower.toml", grunt("Rower", "gm_notes = \"Really [[quisling]].\"")),
        ("content/rower.toml", grunt("Rower", "gm_notes = Really quisling")),
        ("content/quisling.toml", variant.into()),
        ("content/quisling.toml", "name = \"Beast\"\nextends = \"an-old-id\"".into()),
        ("content/quisling.toml", grunt("Beast", "secert = true")),
        ("content/quisling (conflicted copy).toml", grunt("Beast", "")),
        ("content/quisling 2.toml", grunt("Will", "")),
    ];
    for (path, text) in hidden {
        let sandbox = Sandbox::project();
        sandbox.write("content/will.toml", grunt("Will", "secret = true")).write(path, &text);
        sandbox.edit(FILE, ", will = 11", "");
        let page = Server::start(&sandbox, &[]).shows(PAGE, "2 errors");
        assert!(!page.contains("quisling"), "{text}: {page}");
        assert!(page.contains("content/captain.toml") && page.contains("will"), "{text}: {page}");
    }
}

#[test]
fn the_sitemap_lists_an_edited_page_once() {
    let sandbox = Sandbox::project();
    sandbox.write("bestiary.toml", "title = \"Test\"\nbase_url = \"https://example.com/\"");
    let server = Server::start(&sandbox, &[]);
    sandbox.edit(FILE, "name = \"Captain\"", "name = \"Corsair\"");
    server.shows(PAGE, "Corsair");
    assert_eq!(server.get("/sitemap.xml").matches(PAGE).count(), 1);
}
