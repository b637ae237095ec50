//! Extraction stays in its folder and loses nothing.

use levelwright_testkit::sources::*;
use levelwright_vfs::ExtractOptions;

#[test]
fn no_name_in_an_archive_leads_out_of_the_target() {
    for (stored, written) in [
        ("../../escaped", "..%2F..%2Fescaped"),
        ("..\\escaped", "..%5Cescaped"),
        ("/escaped", "%2Fescaped"),
        ("c:escaped", "c%3Aescaped"),
        ("..", ".%2E"),
        ("nul.txt", "%6Eul.txt"),
        ("", "~0"),
        (".levelwright-journal", ".levelwright-journa%6C"),
    ] {
        let scratch = Scratch::new();
        let placeholder = "x".repeat(24);
        scratch.archive("a.arc", &[(&placeholder, b"content")]);
        let mut archive = scratch.bytes("a.arc");
        let name = position(&archive, placeholder.as_bytes());
        archive[name..=name + stored.len()].copy_from_slice(format!("{stored}\0").as_bytes());
        scratch.write("a.arc", archive);

        let files = scratch
            .open("")
            .extract("a.arc", scratch.path("deep/out"), ExtractOptions::default())
            .unwrap();
        assert_eq!(files, [scratch.path("deep/out").join(written)]);
        assert_eq!(
            [
                scratch.names(""),
                scratch.names("deep"),
                scratch.names("deep/out")
            ]
            .concat(),
            ["a.arc", "deep", "out", written]
        );
    }
}

#[test]
fn two_members_with_one_name_are_both_kept() {
    let scratch = Scratch::new();
    scratch.write("disc.iso", iso9660(&[("A", b"first"), ("a", b"second")]));
    scratch
        .open("disc.iso")
        .extract("", scratch.path("out"), ExtractOptions::default())
        .unwrap();
    assert_eq!(
        [scratch.bytes("out/A"), scratch.bytes("out/a~1")],
        [&b"first"[..], b"second"]
    );
}

#[test]
fn an_edited_file_is_replaced_only_on_request() {
    let scratch = Scratch::new();
    scratch.archive("a.szs", &[("a", b"1"), ("b", b"2")]);
    scratch.write("out/b", "edited");
    let mut options = ExtractOptions::default();
    let extract = |options| {
        scratch
            .open("")
            .extract("a.szs", scratch.path("out"), options)
    };
    assert_fails(extract(options), "exists with other contents");
    assert_eq!(scratch.names("out"), ["b"]);
    options.overwrite = true;
    extract(options).unwrap();
    assert_eq!(scratch.bytes("out/b"), b"2");
    assert_eq!(extract(ExtractOptions::default()).unwrap().len(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_target_is_not_followed() {
    let scratch = Scratch::new();
    scratch.archive("a.szs", &[("sub/x", b"1")]);
    scratch.write("out/other", "");
    scratch.write("elsewhere/other", "");
    std::os::unix::fs::symlink("../elsewhere", scratch.path("out/sub")).unwrap();
    assert_fails(
        scratch
            .open("")
            .extract("a.szs", scratch.path("out"), ExtractOptions::default()),
        "this is a link",
    );
    assert_eq!(scratch.names("elsewhere"), ["other"]);
}
