use std::f32::consts::TAU;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use reelhouse::audio::{Audio, Mix, SAMPLE_RATE, Volumes};
use reelhouse::cue::{Cue, Music};
use reelhouse::theme::{Listing, Origin, Shelf};
use strum::IntoEnumIterator;

use crate::rig::Folder;

/// A 16-bit mono WAV of a sine.
fn tone(hertz: f32, level: f32, seconds: f32, rate: u32) -> Vec<u8> {
    let sample = |n: u32| ((TAU * (hertz * n as f32 / rate as f32).fract()).sin() * level * 32767.0) as i16;
    let data: Vec<u8> = (0..(seconds * rate as f32) as u32).flat_map(|n| sample(n).to_le_bytes()).collect();
    let words = |words: &[u32]| -> Vec<u8> { words.iter().flat_map(|word| word.to_le_bytes()).collect() };
    let (length, format) = (data.len() as u32, words(&[16, 0x0001_0001, rate, rate * 2, 0x0010_0002]));
    [&b"RIFF"[..], &words(&[length + 36]), b"WAVEfmt ", &format, b"data", &words(&[length]), &data].concat()
}

fn open(origin: &Origin) -> (Audio, Mix) {
    let (audio, mix) = Audio::new();
    audio.set_theme(origin);
    audio.settle();
    (audio, mix)
}

/// The left channel.
fn record(mix: &mut Mix, seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32) as usize];
    samples.chunks_mut(2048).for_each(|buffer| mix.render(buffer));
    samples.into_iter().step_by(2).collect()
}

/// Gives the music's decoder time to keep up, as a device would.
fn record_music(mix: &mut Mix, seconds: f32) -> Vec<f32> {
    let tenth = |_| {
        std::thread::sleep(Duration::from_millis(20));
        record(mix, 0.1)
    };
    (0..(seconds * 10.0).round() as u32).flat_map(tenth).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The level of one pitch, in the loudest tenth of a second.
fn level(samples: &[f32], hertz: f32) -> f32 {
    let of = |tenth: &[f32]| {
        let phases = tenth
            .iter()
            .zip(0..)
            .map(|(sample, n)| (sample, (TAU * hertz * n as f32 / SAMPLE_RATE as f32).sin_cos()));
        let (x, y) =
            phases.fold((0.0, 0.0), |(x, y), (sample, (sin, cos))| (x + sample * cos, y + sample * sin));
        2.0 * f32::hypot(x, y) / tenth.len() as f32
    };
    samples.chunks_exact(4410).map(of).fold(0.0, f32::max)
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 0.001 + expected * 0.06, "{found}, not {expected}");
}

#[test]
fn every_cue_at_once_does_not_clip() {
    let (audio, mut mix) = open(&Origin::default());
    audio.set_music(Some(Music::Celebration));
    Cue::iter().chain(Cue::iter()).for_each(|cue| audio.play(cue));
    assert!((0.85..0.892).contains(&peak(&record(&mut mix, 3.0))));
}

#[test]
fn the_limiter_turns_a_tone_down_without_cutting_it() {
    let folder = Folder::new().with("sounds/bell.wav", tone(1000.0, 0.8, 1.0, 48_000));
    let (audio, mut mix) = open(&folder.origin());
    (0..4).for_each(|_| audio.play(Cue::Bell));
    let heard = record(&mut mix, 1.0);
    assert!(peak(&heard) < 0.892);
    assert_near(level(&heard, 1000.0), 0.89);
    assert!(level(&heard, 3000.0) < 0.002);
}

#[test]
fn volumes_are_separate() {
    let folder = Folder::new()
        .with("Sounds/Bell.WAV", tone(1000.0, 0.4, 0.5, 22_050))
        .with("music/base.wav", tone(300.0, 0.4, 0.5, 44_100));
    let (audio, mut mix) = open(&folder.origin());
    audio.set_music(Some(Music::Base));
    audio.settle();
    record_music(&mut mix, 0.7);
    for (master, music, effects, levels) in
        [(100, 100, 100, [0.4, 0.4]), (100, 0, 50, [0.0, 0.1]), (50, 100, 0, [0.1, 0.0])]
    {
        audio.set_volumes(Volumes { master, music, effects });
        record_music(&mut mix, 0.1);
        audio.play(Cue::Bell);
        let heard = record_music(&mut mix, 0.5);
        assert_near(level(&heard, 300.0), levels[0]);
        assert_near(level(&heard, 1000.0), levels[1]);
    }
}

#[test]
fn music_cross_fades_ducks_under_a_fanfare_and_stops() {
    let folder = Folder::new()
        .with("music/base.wav", tone(300.0, 0.3, 0.5, 44_100))
        .with("music/vault.wav", tone(700.0, 0.3, 0.5, 44_100))
        .with("sounds/win-big.wav", tone(2000.0, 0.1, 1.0, 44_100));
    let (audio, mut mix) = open(&folder.origin());
    let change = |music| {
        audio.set_music(music);
        audio.settle();
    };
    change(Some(Music::Base));
    record_music(&mut mix, 0.7);
    change(Some(Music::Vault));
    let fade = record_music(&mut mix, 0.7);
    let middle = &fade[11_025..15_435];
    assert!([300.0, 700.0].iter().all(|&hertz| (0.12..0.25).contains(&level(middle, hertz))));
    let after = record_music(&mut mix, 0.3);
    assert_near(level(&after, 300.0), 0.0);
    assert_near(level(&after, 700.0), 0.3);

    audio.play(Cue::WinBig);
    assert_near(level(&record_music(&mut mix, 0.7)[13_230..], 700.0), 0.105);
    assert_near(level(&record_music(&mut mix, 2.0), 700.0), 0.3);

    change(None);
    assert_eq!(peak(&record_music(&mut mix, 0.8)[30_870..]), 0.0);
}

#[test]
fn each_limit_on_sounds_is_named() {
    let mut surround = tone(440.0, 0.5, 0.6, 8_000);
    (surround[22], surround[32]) = (6, 12);
    let mut long = tone(440.0, 0.5, 1.0, 8_000);
    long.resize(44 + 601 * 16_000, 0);
    let length = long.len() as u32;
    long[4..8].copy_from_slice(&(length - 8).to_le_bytes());
    long[40..44].copy_from_slice(&(length - 44).to_le_bytes());
    let dense = tone(440.0, 0.5, 8.0, 192_000);
    let folder = Folder::new()
        .with("sounds/button.wav", surround)
        .with("sounds/bet-up.wav", tone(440.0, 0.5, 0.1, 7_999))
        .with("sounds/bet-down.wav", &dense)
        .with("sounds/refused.wav", &dense)
        .with("music/base.wav", long);
    let expected = [
        "sounds/button.wav: only mono and stereo are played",
        "sounds/bet-up.wav: the sample rate must be from 8 to 192 kHz",
        "sounds/refused.wav: the theme's effects pass their limit of 3,000,000 samples (68 s at 44.1 kHz)",
        "music/base.wav: 601.0 s long; the limit is 600 s",
    ];
    assert_eq!(folder.faults(), expected);
}

#[test]
fn bad_sounds_are_named_and_the_defaults_play() {
    let stock = |shelf, name| Listing::new(&Origin::default(), shelf).find(name).unwrap().read().unwrap();
    let (bell, base) = (stock(Shelf::Sounds, "bell"), stock(Shelf::Music, "base"));
    let folder = Folder::new()
        .with("sounds/button.wav", "RIFF nonsense")
        .with("sounds/bet-up.wav", tone(440.0, 0.5, 16.0, 8_000))
        .with("sounds/bet-down.wav", &tone(440.0, 0.5, 1.0, 44_100)[..9_000])
        .with("sounds/refused.wav", tone(440.0, 0.5, 0.0, 44_100))
        .with("sounds/bell.ogg", &bell[..bell.len() / 2])
        .with("sounds/lock.mp3", "")
        .with("music/base.ogg", [&base[..50_000], &[0; 9_000], &base[59_000..]].concat());
    let expected = [
        "sounds/lock.mp3: only .wav and .ogg files are read",
        "sounds/button.wav: not readable as Ogg Vorbis or PCM WAV",
        "sounds/bet-up.wav: 16.0 s long; the limit is 15 s",
        "sounds/bet-down.wav: damaged or cut short",
        "sounds/refused.wav: empty, or cut short",
        "sounds/bell.ogg: ",
        "music/base.ogg: damaged or cut short",
    ];
    let faults = folder.faults();
    assert!(
        faults.len() == expected.len()
            && faults.iter().zip(expected).all(|(fault, start)| fault.starts_with(start)),
        "{faults:#?}"
    );
    let [heard, default] = [folder.origin(), Origin::default()].map(|origin| {
        let (audio, mut mix) = open(&origin);
        [Cue::Button, Cue::BetUp, Cue::BetDown, Cue::Refused, Cue::Bell]
            .into_iter()
            .for_each(|cue| audio.play(cue));
        record(&mut mix, 1.0)
    });
    assert!(heard == default && peak(&heard) > 0.1);
}

#[test]
fn a_cabinet_with_no_sound_card_tries_only_once() {
    let folder = Folder::new().with("steps", "wait 7000");
    let output = Command::new(env!("CARGO_BIN_EXE_reelhouse"))
        .args(["--script", "steps", "--data", "books"])
        .current_dir(folder.path(""))
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "alsa"), ("AUDIODEV", "no-such-card")])
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && log.matches("Unknown PCM no-such-card").count() == 1, "{log}");
}

#[test]
fn a_sound_device_that_goes_is_opened_again() {
    // SDL's `disk` driver plays into a file, and takes a failed write for an unplugged device.
    let folder = Folder::new();
    let (device, heard) = (folder.path("device"), folder.path("heard"));
    symlink("/dev/full", &device).unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_reelhouse"))
        .args(["--script", "-", "--data", "books"])
        .current_dir(folder.path(""))
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "disk"), ("SDL_DISKAUDIOFILE", "device")])
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (script, mut log) =
        (program.stdin.take().unwrap(), BufReader::new(program.stderr.take().unwrap()).lines());
    let (done, patience) = mpsc::channel::<()>();
    // The end of its script ends the program.
    thread::spawn(move || (patience.recv_timeout(Duration::from_secs(120)), drop(script)));
    assert!(log.any(|line| line.unwrap().contains("the sound device has gone")));
    symlink(&heard, folder.path("new")).and_then(|()| fs::rename(folder.path("new"), &device)).unwrap();
    while !fs::read(&heard).is_ok_and(|samples| samples.iter().any(|byte| *byte != 0)) {
        assert!(program.try_wait().unwrap().is_none(), "nothing was heard");
        thread::sleep(Duration::from_millis(100));
    }
    drop(done);
    assert!(program.wait().unwrap().success());
}
