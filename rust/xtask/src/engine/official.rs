//! Godot's own releases.

use std::env::consts::OS;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use ring::digest;
use zip::ZipArchive;

use crate::cache;
use crate::paths::architecture;

const RELEASES: &str = "https://github.com/godotengine/godot/releases/download";
/// Published beside each release's files.
const CHECKSUMS: &str = "SHA512-SUMS.txt";
const VERSION: &str = "4.6.3";

pub fn editor() -> Result<PathBuf> {
    let (archive, program) = editor_names(OS, architecture())?;
    let folder = cache::folder(&format!("godot-{VERSION}"))?;
    unpack_once(&format!("{RELEASES}/{VERSION}-stable/{archive}"), &folder, &program)
}

/// The folder of the release templates. They come in one archive, so all are kept.
pub fn templates(version: &str) -> Result<PathBuf> {
    let folder = cache::folder(&format!("templates-{version}"))?;
    cache::fill_once(&folder, |staging| {
        let url =
            format!("{RELEASES}/{version}-stable/Godot_v{version}-stable_export_templates.tpz");
        Ok(download(&url, staging)?.extract(staging)?)
    })?;
    Ok(folder.join("templates"))
}

/// The archive, and the program in it.
fn editor_names(os: &str, architecture: &str) -> Result<(String, String)> {
    let stem = format!("Godot_v{VERSION}-stable");
    Ok(match (os, architecture) {
        ("macos", _) => {
            (format!("{stem}_macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".into())
        }
        ("windows", "x86_64") => {
            (format!("{stem}_win64.exe.zip"), format!("{stem}_win64_console.exe"))
        }
        ("windows", "arm64") => {
            (format!("{stem}_windows_arm64.exe.zip"), format!("{stem}_windows_arm64_console.exe"))
        }
        ("linux", "x86_64" | "arm64") => {
            (format!("{stem}_linux.{architecture}.zip"), format!("{stem}_linux.{architecture}"))
        }
        _ => bail!("Godot has no release for {os} on {architecture}"),
    })
}

fn unpack_once(url: &str, folder: &Path, program: &str) -> Result<PathBuf> {
    cache::fill_once(folder, |staging| {
        download(url, staging)?.extract(staging)?;
        fs::metadata(staging.join(program)).with_context(|| format!("{url} holds no {program}"))?;
        Ok(())
    })?;
    Ok(folder.join(program))
}

fn download(url: &str, scratch: &Path) -> Result<ZipArchive<File>> {
    eprintln!("Downloading {url}");
    // Fails only when a provider is installed already.
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, which a public download can do without"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let published = published_checksum(url)?;
    let body = get(url)?;
    let progress = ProgressBar::new(body.content_length().unwrap_or(0))
        .with_style(ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left")?);
    let mut file = tempfile::tempfile_in(scratch)?;
    let mut checksum = digest::Context::new(&digest::SHA512);
    let (mut reader, mut chunk) = (progress.wrap_read(body.into_reader()), vec![0; 1 << 16]);
    while let length @ 1.. = reader.read(&mut chunk).context("the download broke off")? {
        checksum.update(&chunk[..length]);
        file.write_all(&chunk[..length])?;
    }
    progress.finish();
    ensure!(
        hex::encode(checksum.finish()) == published,
        "{url} does not match its checksum in {CHECKSUMS}, and was discarded"
    );
    ZipArchive::new(file).with_context(|| format!("{url} is not a zip"))
}

fn published_checksum(url: &str) -> Result<String> {
    let (release, name) = url.rsplit_once('/').context("the address names no file")?;
    let list = get(&format!("{release}/{CHECKSUMS}"))?.read_to_string()?;
    (list.lines().filter_map(|line| line.split_once(' ')))
        .find(|(_, listed)| listed.trim() == name)
        .map(|(checksum, _)| checksum.to_owned())
        .with_context(|| format!("{CHECKSUMS} does not list {name}"))
}

fn get(url: &str) -> Result<ureq::Body> {
    Ok(ureq::get(url).call().with_context(|| format!("could not download {url}"))?.into_body())
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufRead, BufReader, Cursor};
    use std::net::TcpListener;

    use zip::write::SimpleFileOptions;

    use super::*;

    fn release() -> Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("app/godot", SimpleFileOptions::default().unix_permissions(0o755))?;
        zip.write_all(b"the engine")?;
        Ok(zip.finish()?.into_inner())
    }

    fn serve(status: u16, body: Vec<u8>, sent: usize) -> Result<String> {
        let checksum = hex::encode(digest::digest(&digest::SHA512, &body));
        serve_listed(&format!("00  other.zip\n{checksum}  godot.zip\n"), status, body, sent)
    }

    /// Answers two requests on loopback: with `list`, then promising all of `body` and sending
    /// the first `sent` bytes.
    fn serve_listed(list: &str, status: u16, body: Vec<u8>, sent: usize) -> Result<String> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let url = format!("http://{}/godot.zip", listener.local_addr()?);
        let answers = [(200, list.as_bytes().to_vec(), usize::MAX), (status, body, sent)];
        std::thread::spawn(move || -> io::Result<()> {
            for (status, body, sent) in answers {
                let (mut stream, _) = listener.accept()?;
                BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
                write!(stream, "HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n", body.len())?;
                stream.write_all(&body[..sent.min(body.len())])?;
            }
            Ok(())
        });
        Ok(url)
    }

    #[test]
    fn a_failed_fetch_leaves_nothing_and_the_next_one_works() -> Result<()> {
        let cache = tempfile::tempdir()?;
        let folder = cache.path().join("godot-4.6.3");
        let failures = [
            (serve(200, release()?, 40)?, "app/godot"),
            (serve_listed("00  godot.zip", 200, release()?, usize::MAX)?, "app/godot"),
            (serve_listed("", 200, release()?, usize::MAX)?, "app/godot"),
            (serve(404, Vec::new(), 0)?, "app/godot"),
            (serve(200, b"a sign-in page".to_vec(), usize::MAX)?, "app/godot"),
            (serve(200, release()?, usize::MAX)?, "app/other"),
        ];
        for (url, program) in failures {
            assert!(unpack_once(&url, &folder, program).is_err());
            assert!(!folder.exists());
        }

        let url = serve(200, release()?, usize::MAX)?;
        let program = unpack_once(&url, &folder, "app/godot")?;
        assert_eq!(fs::read(&program)?, b"the engine");
        #[cfg(unix)]
        assert!(which::which(&program).is_ok(), "the program must be executable");
        // The server has gone, so this passes only from the cache.
        assert_eq!(unpack_once(&url, &folder, "app/godot")?, program);
        Ok(())
    }

    #[test]
    fn every_listed_platform_has_a_release() {
        for os in ["linux", "windows", "macos"] {
            assert!(editor_names(os, "x86_64").is_ok() && editor_names(os, "arm64").is_ok());
        }
        assert!(editor_names("freebsd", "x86_64").is_err());
    }
}
