//! What the page is told of a game's faults.

use levelwright::Project;
use levelwright::vfs::Source;
use serde_json::json;

use crate::client::Client;

#[test]
fn a_file_that_the_game_never_loads_has_its_problems_when_it_is_opened() {
    let route = "user/Mukki/mapunits/arc/spare/texts.d/route.txt";
    let client = Client::start(Project::from_source(Source::from_memory([
        (route, "0\n"),
        ("user/Mukki/mapunits/units/spare.txt", "0\n"),
        ("user/Abe/stages.txt", "1 name garden end 0 0 0 0\n"),
    ])));
    let has_error = |path: Option<&str>| {
        let answer = client.post("/api/check", &json!({ "path": path }));
        (answer.status, answer.text.contains("no-waypoints"))
    };
    assert_eq!(has_error(None), (200, false));
    assert_eq!(has_error(Some(route)), (200, true));
    assert_eq!(has_error(Some("../route.txt")), (403, false));
}
