#!/bin/sh
# Redraws docs/pictures with the real renderer. Its argument is the program.
set -eu
program=$(realpath "$1")
out=$PWD/docs/pictures
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p "$out"
cd "$work"

# Runs the steps given, one to an argument, on new books.
run() {
    printf '%s\n' "$@" | "$program" --headless --script - --seed 9 --data "$(mktemp -d -p .)"
}

run 'bill 10000' 'press max-bet' 'play 30' 'wait 4900' 'screenshot midnight-gold.png'
run 'bill 5000' 'press back' 'wait 9000' 'screenshot hall.png'
run 'bill 5000' 'game 777' 'play 3' 'screenshot 777.png'
run 'bill 5000' 'game clover' 'play 3' 'wait 300' 'screenshot clover.png'
run 'bill 5000' 'force wheel' 'press spin' 'wait 8000' 'press spin' 'wait 3000' 'screenshot wheel.png'
run 'bill 250000' 'play 3000' 'force locked-wilds' 'play 1' 'switch service-key on' 'screenshot diagnostics.png' \
    'choose game recall' 'press select' 'press right' 'press right' 'press right' 'press right' 'screenshot recall.png' \
    'press back' 'press back' 'choose accounting' 'choose actual' 'screenshot returns.png'

set -- 'bill 5000' 'press max-bet' 'force locked-wilds' 'press spin'
for frame in $(seq 100 179); do
    set -- "$@" 'wait 100' "screenshot frame-$frame.png"
done
run "$@"

convert midnight-gold.png -resize 1280x -quality 88 "$out/midnight-gold.jpg"
montage hall.png wheel.png 777.png clover.png -tile 2x2 -geometry 640x360+2+2 -background black -quality 88 "$out/gallery.jpg"
for page in diagnostics recall returns; do
    convert "$page.png" -resize 960x -quality 88 "$out/$page.jpg"
done
mogrify -resize 480x frame-*.png
convert -delay 10 frame-*.png -fuzz 4% -layers Optimize "$out/spin.gif"
