#!/usr/bin/env bash
# Plants money bugs in a copy of the source, one at a time, and checks that the fault simulator
# catches each. Every one leaves the books balanced, so only the outside tally can notice it.
set -euo pipefail
cd "$(dirname "$0")/.."
copy=target/planted
export CARGO_TARGET_DIR=$PWD/target RUST_BACKTRACE=0
# The copy shares the build folder, so nothing built from it may be left looking current.
trap 'rm -rf "$copy" target/debug/reelhouse; touch src/lib.rs hal/src/lib.rs' EXIT
mkdir -p "$copy"
git ls-files -z | xargs -0 cp --parents -t "$copy"

simulate() {
    (cd "$copy" && cargo test --locked --quiet --test simulator the_books -- --nocapture) >"$copy/log" 2>&1
}

simulate || { cat "$copy/log"; echo "$0: it fails with no bug planted" >&2; exit 1; }

plant() {
    local name=$1 file=$2 sound=$3 planted=$4 text
    text=$(<"$file")
    [[ $text == *"$sound"* ]] || { echo "$0: $file no longer has: $sound" >&2; exit 1; }
    printf '%s\n' "${text/"$sound"/"$planted"}" >"$copy/$file"
    if simulate; then
        echo "MISSED  $name"
        exit 1
    fi
    grep -q 'FAILED seed' "$copy/log" || { cat "$copy/log"; exit 1; }
    echo "caught  $name, in $(grep -c 'FAILED seed' "$copy/log") cabinets:"
    grep -m 1 -A 1 'panicked at' "$copy/log" | tail -n 1 | cut -c 1-100 | sed 's/^/        /'
    cp "$file" "$copy/$file"
}

plant "A commit is acknowledged with no sync" src/ledger/journal/mod.rs \
    'attempt(copy, FILE, "sync", |copy| copy.sync(FILE))?;' ''
plant "A note of unknown fate raises no dispute" src/machine/intake.rs \
    'vec![dispute(stacking.or(coins), &detail), Record::Released { inlet }]' 'vec![Record::Released { inlet }]'
plant "A ticket that a cut interrupts is taken as printed" src/machine/printing.rs \
    'self.interrupt_printing("the cabinet stopped while printing".into());' 'self.printing = Printing::Printed;'
plant "A redeemed ticket stays open" src/ledger/posting.rs \
    'self.tickets.advance(number, Open, Redeemed)' 'self.tickets.advance(number, Open, Open)'
plant "A jackpot pays a cent short" src/machine/states/spin.rs \
    'Money::total(awards.amounts)?' 'Money(Money::total(awards.amounts)?.0.saturating_sub(1))'
