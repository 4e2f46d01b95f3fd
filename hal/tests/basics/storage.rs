use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use reelhouse_hal::mock::{MockStorage, Tear};
use reelhouse_hal::storage::{self, DiskStorage, Storage};

#[test]
fn the_disk_and_its_mock_behave_alike() {
    let folder = tempfile::tempdir().unwrap();
    let both: [Box<dyn Storage>; 2] =
        [Box::new(DiskStorage::new(folder.path())), Box::new(MockStorage::default())];
    for mut storage in both {
        assert_eq!(storage.write("draft", 0, b"x").unwrap_err().kind(), ErrorKind::NotFound);
        for contents in [&b"to be replaced"[..], b"ab"] {
            storage.create("draft").unwrap();
            storage.write("draft", 0, contents).unwrap();
        }
        storage.write("draft", 3, b"cd").unwrap();
        storage.sync("draft").unwrap();
        storage.rename("draft", "final").unwrap();
        storage.sync_folder().unwrap();
        assert_eq!(storage.read("draft", 9).unwrap(), None);
        assert_eq!(storage.read("final", 9).unwrap().unwrap(), b"ab\0cd");
        assert_eq!(storage.read("final", 2).unwrap().unwrap(), b"ab");
    }
}

#[test]
fn a_cut_can_leave_any_mixture_of_unsynced_sectors_and_names() {
    let after_cut = |seed| {
        let mut storage = MockStorage::default();
        storage.set_contents("old", Some(vec![0; 1024]));
        storage.write("old", 0, &[1; 1024]).unwrap();
        storage.rename("old", "new").unwrap();
        storage.power_cycle(Tear::Scattered(seed));
        let renamed = storage.contents("new");
        let bytes = renamed.clone().xor(storage.contents("old")).unwrap();
        (renamed.is_some(), bytes[0], bytes[512])
    };
    assert_eq!((0..100).map(after_cut).collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn a_folder_has_one_holder_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let held = storage::lock(folder.path()).unwrap();
    assert_eq!(storage::lock(folder.path()).unwrap_err().kind(), ErrorKind::WouldBlock);
    drop(held);
    storage::lock(folder.path()).unwrap();
}

#[test]
fn tmpfs_is_volatile() {
    assert!(storage::is_volatile(Path::new("/dev/shm")).unwrap());
    assert!(!storage::is_volatile(Path::new("/proc")).unwrap());
}
