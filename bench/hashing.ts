// One core's share of the yardstick for passwords: prints how many hashes a second bcryptjs makes, at the given cost.
import { hashSync } from "bcryptjs";

const [cost = 0, seconds = 0] = process.argv.slice(2).map(Number);
const hash = (): string => hashSync("a benchmark's password", cost);

for (let warming = 0; warming < 3; warming++) hash();
const start = performance.now();
let hashes = 0;
for (; performance.now() - start < seconds * 1000; hashes++) hash();
console.log(hashes / ((performance.now() - start) / 1000));
