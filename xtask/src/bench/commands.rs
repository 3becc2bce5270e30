//! Every command and format, on projects of each size.

use std::path::Path;

use anyhow::Result;

use super::corpus::id;
use super::timing::{Milliseconds, clear, median, run};
use super::{Args, Corpus, Mix};

const LARGEST_PRINTED: usize = 1000;

struct Job {
    mix: Mix,
    arguments: String,
    /// What sets it apart from another job with those arguments.
    remark: &'static str,
    status: i32,
    is_rebuild: bool,
}

fn jobs() -> Vec<Job> {
    let job = |mix, arguments: &str, remark, status| Job {
        mix,
        arguments: arguments.into(),
        remark,
        status,
        is_rebuild: false,
    };
    let mut jobs = vec![
        job(Mix::Npcs, "check", ", plain NPCs", 0),
        job(Mix::Variants, "check", ", variants of one parent", 0),
        job(Mix::Links, "check --format short", ", every link broken", 1),
        job(Mix::Mistakes, "check", ", a mistake in every NPC", 1),
        job(Mix::Mistakes, "check --format sarif", ", the same", 1),
        job(Mix::Mistakes, "check --diff --unsafe-fixes", ", the same", 1),
        job(Mix::Varied, "check", "", 0),
        job(Mix::Varied, &format!("show {}", id(0)), "", 0),
        job(Mix::Varied, "schema", "", 0),
    ];
    let formats = ["html", "markdown", "json", "obsidian", "pdf", "cards"];
    jobs.extend(formats.map(|format| job(Mix::Varied, &format!("build --format {format}"), "", 0)));
    jobs.push(Job {
        is_rebuild: true,
        ..job(Mix::Varied, "build --format html", ", one file changed", 0)
    });
    jobs
}

pub fn table(binary: &Path, args: &Args) -> Result<()> {
    let jobs = jobs();
    let mut rows: Vec<_> = jobs
        .iter()
        .map(|job| format!("| `{}`{} |", job.arguments.replace(&id(0), "ID"), job.remark))
        .collect();
    for &size in &args.sizes {
        for mix in Mix::ALL {
            let project = tempfile::Builder::new().prefix("bench").tempdir_in(&args.tmpfs)?;
            Corpus { size, mix, seed: args.seed }.write(project.path())?;
            for (job, row) in jobs.iter().zip(&mut rows).filter(|(job, _)| job.mix == mix) {
                let is_printed =
                    ["pdf", "cards"].iter().any(|format| job.arguments.ends_with(format));
                *row += &if is_printed && size > LARGEST_PRINTED {
                    " |".into()
                } else {
                    format!(" {} |", time(job, binary, project.path(), size)?)
                };
            }
        }
    }
    let sizes: String = args.sizes.iter().map(|size| format!(" {size} |")).collect();
    println!("\n| Entries |{sizes}\n|---|{}\n{}", "--:|".repeat(args.sizes.len()), rows.join("\n"));
    Ok(())
}

fn time(job: &Job, binary: &Path, project: &Path, size: usize) -> Result<Milliseconds> {
    let once = |round| {
        if job.is_rebuild && round > 0 {
            Corpus::edit_one(project, round)?
        } else {
            clear(&project.join("dist"))?
        }
        Ok(run(binary, &job.arguments, project, job.status)?.time)
    };
    let times = (0..=if size > 1000 { 3 } else { 5 }).map(once).collect::<Result<Vec<_>>>()?;
    Ok(Milliseconds(median(times[1..].to_vec())))
}
