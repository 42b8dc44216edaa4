//! Chats that an earlier release has stored, or is serving beside this one.

use super::*;
use crate::{
    nodes::skew::beside_the_previous_release,
    releases::fixture::{CHAT_REQUEST, CONFIG, DUMP, Release},
};

#[tokio::test]
async fn a_releases_chat_opens_on_a_new_device_and_goes_on_from_its_old_one() {
    let release = Release::named("927baa3");
    let checks = async |app: &App| {
        let chats = app.list("/v1/chats").await;
        assert_eq!(
            ["id", "agent", "preview"].map(|field| pluck(&chats, field)),
            [["chat"], ["default"], ["Hello"]].map(|it| json!(it))
        );
        let loaded = history(app).await;
        let saved = release.read(CHAT_REQUEST).parse::<Value>().unwrap()["messages"].clone();
        assert_eq!(loaded[1]["id"], saved[1]["id"]);

        answered(send_copy(app, &loaded, user("new"))).await;
        answered(send_copy(app, &[saved.as_array().unwrap(), &loaded[3..]].concat(), user("old"))).await;
        answered(send(app, user("single"))).await;
        let texts =
            ["Hello", "Hi there", "How are you?", "Very well", "new", "OK", "old", "OK", "single", "OK"];
        assert_eq!(versions(app).await, json!([texts]));

        let mut edited = user("Bye");
        edited["id"] = saved[2]["id"].clone();
        answered(send_copy(app, &saved.as_array().unwrap()[..2], edited)).await;
        assert_eq!(versions(app).await, json!([["Hello", "Hi there", "Bye", "OK"], texts]));
        app.delete("/v1/chats/chat").await.expect(204);
        assert_eq!(versions(app).await, json!([]));
    };
    Setup::new(&release.read(CONFIG)).restore(release.read(DUMP)).run(checks).await;
}

#[tokio::test]
#[ignore = "needs the previous release's binary"]
async fn the_previous_release_shares_a_chat() {
    beside_the_previous_release(async |old| {
        let new = old.add_node().await;
        let first = answered(send(&new, user("a"))).await;
        let copy = history(&new).await;
        assert_eq!(answered(send_copy(old, &copy, user("b"))).await.thread_id(), first.thread_id());
        let fork = answered(send_copy(old, &copy, user("edited"))).await.thread_id();
        old.patch(format!("/v1/threads/{fork}"), json!({"metadata": {}})).await.expect(200);
        answered(send_copy(&new, &history(&new).await, user("c"))).await;

        assert_eq!(
            versions(&new).await,
            json!([["a", "OK", "edited", "OK", "c", "OK"], ["a", "OK", "b", "OK"]])
        );
        assert_eq!(pluck(&new.list("/v1/chats").await, "preview"), json!(["a"]));
        new.delete("/v1/chats/chat").await.expect(204);
        assert_eq!(old.list("/v1/threads").await, [Value::Null; 0]);
    })
    .await;
}
