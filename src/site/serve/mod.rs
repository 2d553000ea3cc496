//! The preview server. It holds the site in memory, and leaves the output alone. Start at [`serve`].

mod respond;
mod watch;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use tokio::sync::watch::Sender;

use super::Options;
use super::builder::{Builder, Purpose};
use super::files::Files;
use crate::document::on_workers;
use crate::host::print_diagnostics;
use crate::source::phrase::count;
use crate::source::{Diagnostic, Error, Result};
use watch::Watcher;

const USUAL_PORTS: std::ops::Range<u16> = 4000..4020;

/// What the server shows.
#[derive(Clone, Default)]
struct Snapshot {
    /// Differs for every build, also between runs.
    version: u128,
    /// The last site that had no faults.
    files: Arc<Files>,
    base_path: Option<String>,
    site: std::path::PathBuf,
    /// Why the newest build failed, if it did.
    error: Option<String>,
}

/// Serves the site in `folder` until the program is stopped.
pub fn serve(folder: &Path, options: &Options, port: Option<u16>) -> Result<()> {
    let mut builder = Builder::new(folder, options, Purpose::Preview)?;
    let listener = listen(port)?;
    let address = listener.local_addr().map_err(|error| cannot_serve(&error))?;
    let mut watcher = Watcher::new(&builder.folder).map_err(|error| cannot_serve(&error))?;
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    let (snapshots, shown) = tokio::sync::watch::channel(Snapshot {
        version: started,
        site: builder.folder.clone(),
        ..Snapshot::default()
    });
    rebuild(&mut builder, &mut watcher, &snapshots, "Built");
    let _ = writeln!(std::io::stdout(), "Serving at http://{address}/ (Ctrl-C stops it)");
    std::thread::spawn(move || {
        while watcher.wait_for_change() {
            rebuild(&mut builder, &mut watcher, &snapshots, "Rebuilt");
        }
    });
    let run = || {
        listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let routes = axum::Router::new().fallback(respond::respond).with_state(shown);
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        })
    };
    run().map_err(|error: std::io::Error| cannot_serve(&error))
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let ports: Vec<u16> = port.map_or_else(|| USUAL_PORTS.collect(), |port| vec![port]);
    let addresses: Vec<_> =
        ports.iter().map(|&port| std::net::SocketAddr::from((Ipv4Addr::LOCALHOST, port))).collect();
    TcpListener::bind(&addresses[..]).map_err(|error| {
        let error = Diagnostic::error(format!("cannot listen on port {}: {error}", ports[0]));
        error.help("choose another with `--port`; `--port 0` takes any that is free").into()
    })
}

fn rebuild(builder: &mut Builder, watcher: &mut Watcher, snapshots: &Sender<Snapshot>, verb: &str) {
    let started = Instant::now();
    let built = on_workers(|| builder.build());
    let mut next = snapshots.borrow().clone();
    next.version += 1;
    next.base_path = builder.config.base_path().map(str::to_owned);
    let (diagnostics, summary) = match built {
        Ok((files, outcome)) => {
            (next.files, next.error) = (Arc::new(files), None);
            (
                outcome.warnings,
                format!("{verb} {} in {} ms", count(outcome.pages, "page"), started.elapsed().as_millis()),
            )
        }
        Err(error) => {
            next.error = Some(error.to_string());
            (error.diagnostics, "The site has faults. Waiting for a change.".to_owned())
        }
    };
    let faulty = diagnostics.iter().filter_map(|diagnostic| Some(&diagnostic.span.as_ref()?.source));
    watcher.also_watch(builder.reads().chain(faulty));
    snapshots.send_replace(next);
    print_diagnostics(&diagnostics);
    let _ = writeln!(std::io::stderr(), "{summary}");
}

fn cannot_serve(error: &dyn std::fmt::Display) -> Error {
    Diagnostic::error(format!("cannot serve the site: {error}"))
        .help("`puzzlepress build` writes a site that opens from disk")
        .into()
}
