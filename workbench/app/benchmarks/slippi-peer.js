// Reads every frame of every replay in a folder with slippi-js, as the peer that `stats` is timed against.
const fs = require("fs");
const { SlippiGame } = require("@slippi/slippi-js/node");

const folder = process.argv[2];
let frames = 0;
for (const file of fs.readdirSync(folder)) {
  frames += Object.keys(new SlippiGame(`${folder}/${file}`).getFrames()).length;
}
console.log(frames);
