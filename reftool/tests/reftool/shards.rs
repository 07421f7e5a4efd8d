use crate::Folder;

fn sharded() -> Folder {
    let folder = Folder::unsolved();
    for index in 1..=3 {
        folder.run(
            &format!("solve set.jsonl --budget 2 --shard {index}/3 --out {index}"),
            0,
        );
    }
    folder
}

#[test]
fn merged_shards_equal_one_run() {
    let (folder, whole) = (sharded(), Folder::solved().read("set.jsonl"));
    folder.says(
        "solve set.jsonl --budget 2 --shard 2/3 --out 2",
        0,
        "searched 0",
    );
    for out in ["merged.jsonl", "set.jsonl"] {
        folder.run(&format!("merge 3 1 2 --out {out}"), 0);
        assert_eq!(folder.read(out), whole);
    }
}

#[test]
fn a_faulty_shard_is_named_and_nothing_is_written() {
    let folder = sharded();
    folder.says("merge 1 3 --out out", 1, "shard 2/3 is missing");
    folder.says("merge 1 2 3 3 --out out", 1, "shard 3/3 is repeated");
    folder.run("solve set.jsonl --budget 1 --shard 3/3 --out weak", 0);
    folder.says("merge 1 2 weak --out out", 1, "weak and 1 differ");
    folder.write(
        "begun",
        folder
            .read("2")
            .replacen(r#""solved":true"#, r#""solved":false"#, 1),
    );
    folder.says(
        "merge 1 begun 3 --out out",
        1,
        "shard 2/3 in begun is unfinished",
    );
    folder.write("short", folder.read("2").lines().next().unwrap());
    folder.says("merge 1 short 3 --out out", 1, "do not add up");
    folder.says("merge set.jsonl --out out", 2, "not a shard");
    folder.says("solve set.jsonl --shard 0/3 --out out", 2, "I from 1 to N");
    assert!(!folder.path("out").exists());
}
