fn main() -> std::process::ExitCode {
    puzzlepress::run()
}
