//! Any bytes as a project's files, with a form feed between them. The files of `content/` make good seeds.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| bestiary_fuzz::exercise(
    bytes.split(|&byte| byte == 0x0c)
));
