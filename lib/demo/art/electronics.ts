import { repeat, shadow, shine, studio } from "./studio";

export function headphones(): string {
  const cup = `
    <path d="M207 330v95" stroke="#b9834e" stroke-width="16"/><path d="M204 330v90" stroke="#f6dbb0" stroke-width="5"/>
    <g transform="rotate(-9 250 510)">
      <rect x="232" y="388" width="104" height="246" rx="52" fill="across(#0e1526 #3a4868 #27324d #121a2e)"/>
      <path d="M304 420q20 90 0 182" stroke="#67779c" stroke-width="2" stroke-dasharray="5 7"/>
      <rect x="222" y="398" width="30" height="226" rx="14" fill="down(#a8733f #fbe3bb #d9a56b #8a5a2e)"/>
      <path d="M234 400c-50 4-72 40-72 110s22 108 72 112z" fill="ball(#5d6e96 #2b3756 #111829)"/>
      ${shine("M200 432q-22 26-22 76", 7, 0.4)}
      <circle cx="203" cy="450" r="12" fill="ball(#fdebc9 #b9834e)"/>
    </g>`;
  return studio(
    "#ffe9d6",
    "#f3b48e",
    `${shadow(400, 672, 220)}
    <path d="M232 290c22-146 314-146 336 0" stroke="#141c30" stroke-width="44"/>
    <path d="M206 335c0-250 388-250 388 0" stroke="slant(#5d6e96 #2b3756 #151d31)" stroke-width="42"/>
    ${shine("M212 268c26-84 110-128 200-128", 7, 0.45)}
    ${cup}<g transform="matrix(-1 0 0 1 800 0)">${cup}</g>
    ${repeat(2, (i) => `<rect x="${184 + i * 388}" y="326" width="44" height="24" rx="7" fill="across(#a8733f #fbe3bb #b9834e)"/>`)}`,
  );
}

export function watch(): string {
  const ring = (colour: string, radius: number, percent: number): string => `
    <circle cx="400" cy="385" r="${radius}" stroke="${colour}" stroke-width="15" opacity=".2"/>
    <circle cx="400" cy="385" r="${radius}" stroke="${colour}" stroke-width="15"
      stroke-dasharray="${radius * 0.0628 * percent} 999" transform="rotate(-90 400 385)"/>`;
  return studio(
    "#e6f3f0",
    "#9ccbc4",
    `${shadow(385, 700, 150)}<g transform="rotate(14 400 385)">
    <path d="M300 260c22-50 18-100 24-140q4-32 36-32h80q32 0 36 32c6 40 2 90 24 140z" fill="down(#b93f14 #ff8a4a #e85f26)"/>
    <path d="M300 510c22 50 18 100 24 140q4 32 36 32h80q32 0 36-32c6-40 2-90 24-140z" fill="down(#c9491a #ff8342 #a83510)"/>
    ${repeat(3, (i) => `<ellipse cx="400" cy="${590 + i * 30}" rx="9" ry="${8 - i}" fill="#7d2408"/>`)}
    ${shine("M340 118q-2 50-10 96", 6, 0.35)}
    <rect x="525" y="300" width="36" height="56" rx="10" fill="down(#70767f #fff #9aa1ab #555b64)"/>
    ${repeat(6, (i) => `<path d="M544 ${308 + i * 8}h15" stroke="#555b64" stroke-width="1.5"/>`)}
    <rect x="530" y="390" width="18" height="76" rx="7" fill="down(#dfe3e8 #70767f)"/>
    <rect x="260" y="222" width="280" height="326" rx="82" fill="slant(#fff #c3c9d1 #8b929c #dfe3e8 #626872)"/>
    <rect x="273" y="235" width="254" height="300" rx="70" fill="slant(#1e222b #05060a)"/>
    ${ring("#ff4d6d", 92, 80)}${ring("#ffc53d", 71, 64)}${ring("#3ddbd0", 50, 86)}
    <path d="M400 403c-38-24-14-48 0-29 14-19 38 5 0 29z" fill="#fff"/>
    ${repeat(3, (i) => `<circle cx="${384 + i * 16}" cy="510" r="3.5" fill="#fff" opacity="${i ? 0.35 : 1}"/>`)}
    <path d="M280 430V305q0-63 63-63h130z" fill="slant(#ffffff38 #ffffff00)"/></g>`,
  );
}

export function camera(): string {
  const steel = "across(#7c828b #fff #c5cad1 #6d737c)";
  const dial = (x: number, y: number, ridges: number): string => `
    <rect x="${x}" y="${y}" width="${ridges * 8 + 6}" height="40" rx="5" fill="${steel}"/>
    ${repeat(ridges, (i) => `<path d="M${x + 7 + i * 8} ${y + 6}v18" stroke="#565b63" stroke-width="2" opacity=".6"/>`)}`;
  return studio(
    "#fff4cf",
    "#f0c35c",
    `${shadow(400, 604, 310)}
    ${dial(170, 238, 8)}${dial(262, 248, 4)}${dial(556, 240, 9)}
    <rect x="112" y="310" width="576" height="26" rx="10" fill="down(#fff #7c828b)"/>
    <rect x="128" y="268" width="544" height="332" rx="40" fill="down(#fbfcfd #c9ced5 #b0b6be #d9dde2 #858b94)"/>
    <path d="M322 280l32-68q5-10 18-10h86q13 0 18 10l32 68z" fill="down(#fff #d5d9df #e9ecef)"/>
    <path d="M362 208l-16 68M468 208l16 68" stroke="#a4aab3" stroke-width="2"/>
    <rect x="128" y="356" width="544" height="208" fill="across(#3a2015 #8a5232 #7a4629 #6a3b22 #5d331e #2f190f)"/>
    <path d="M140 368h520M140 552h520" stroke="#d9a878" stroke-width="2" stroke-dasharray="7 7" opacity=".7"/>
    <rect x="160" y="386" width="46" height="150" rx="23" fill="across(#a0643e #6a3b22 #3a2015)"/>
    <rect x="566" y="292" width="72" height="44" rx="8" fill="slant(#6aa7c9 #16283d #0a111c)" stroke="#858b94" stroke-width="4"/>
    <circle cx="236" cy="314" r="15" fill="ball(#ff7a66 #b81d10)"/>
    <circle cx="428" cy="456" r="140" opacity=".5" fill="#000" filter="url(#haze)"/>
    <circle cx="415" cy="438" r="146" fill="slant(#fff #aeb4bd #5d636c)"/>
    <circle cx="415" cy="438" r="132" fill="slant(#454a53 #0c0d10)"/>
    <circle cx="415" cy="438" r="122" stroke="#6a707a" stroke-width="13" stroke-dasharray="2 5" stroke-linecap="butt"/>
    <circle cx="415" cy="438" r="104" fill="slant(#07080a #30343c)" stroke="slant(#fff #6d737c)" stroke-width="5"/>
    <circle cx="415" cy="438" r="78" fill="ball(#2f8fa8 #1b2f66 #2a1245 #07080f)" stroke="#000" stroke-width="6"/>
    <circle cx="415" cy="438" r="52" stroke="#7fd0e6" stroke-width="2" opacity=".3"/><circle cx="415" cy="438" r="28" fill="#04050a"/>
    ${shine("M360 420q12-32 44-40", 12, 0.8)}<path d="M470 460q-10 24-34 33" stroke="#d77bff" stroke-width="8" opacity=".6" filter="url(#soft)"/>
    <circle cx="399" cy="422" r="6" fill="#fff"/>`,
  );
}

const KEY_ROWS = [
  [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2],
  [1.5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1.5],
  [2, 1, 1, 1, 1, 1, 1, 1, 1, 2],
  [2.5, 1, 1, 1, 1, 1, 1, 1, 1.5, 1],
  [1.5, 1.5, 5, 1, 1, 1, 1],
];

export function keyboard(): string {
  const keys = KEY_ROWS.flatMap((widths, row) =>
    widths.map((units, column) => {
      const [x, y] = [88 + 52 * widths.slice(0, column).reduce((a, b) => a + b, 0), 262 + row * 54];
      const accent = (row === 0 && column === 0) || (row === 2 && column === 9) || units === 5;
      const [top, side] = accent
        ? ["#ff9470 #f76d45", "#c2431f"]
        : units > 1
          ? ["#9a93dd #8078cb", "#554d9e"]
          : ["#f3efe8 #fff", "#bdb6ad"];
      return `<rect x="${x + 2}" y="${y}" width="${units * 52 - 4}" height="51" rx="9" fill="${side}"/>
        <rect x="${x + 6}" y="${y + 1}" width="${units * 52 - 12}" height="39" rx="8" fill="down(${top})"/>
        <path d="M${x + 15} ${y + 12}h${units > 1 ? 16 : 5}" stroke="${side}" stroke-width="3.5"/>`;
    }),
  );
  return studio(
    "#efebff",
    "#b9b0ea",
    `<g transform="rotate(-16 400 400) translate(24 40) scale(.94)">
    <rect x="70" y="280" width="670" height="320" rx="34" fill="#2a2160" opacity=".45" filter="url(#haze)"/>
    <path d="M230 244v-36q0-44 44-44h36${"c34 0 34-50 12-50s-22 50 10 50".repeat(7)}h40q60 0 90-60t120-120" stroke="#f76d45" stroke-width="9"/>
    <rect x="216" y="210" width="28" height="36" rx="5" fill="across(#8b929c #fff #8b929c)"/>
    <rect x="66" y="252" width="668" height="322" rx="32" fill="down(#d0cbe0 #8d86ad)"/>
    <rect x="66" y="238" width="668" height="316" rx="32" fill="slant(#fff #e2def0)"/>
    <rect x="84" y="257" width="632" height="278" rx="14" fill="#2e2950"/>${keys.join("")}</g>`,
  );
}

export function speaker(): string {
  const holes = repeat(17, (row) =>
    repeat(25, (column) => {
      const angle = (column - 12 + (row % 2) / 2) * 0.118;
      const [x, y] = [400 + 148 * Math.sin(angle), 238 + row * 21 + 40 * Math.cos(angle)];
      return `<ellipse cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" rx="${(4.4 * Math.cos(angle)).toFixed(1)}" ry="4.4"/>`;
    }),
  );
  return studio(
    "#ffe8e6",
    "#f2a7a5",
    `${shadow(400, 664, 185)}
    <path d="M540 262c110-30 128 130 84 176s-60-110-84-160" stroke="slant(#e0a56b #8a5a2e)" stroke-width="14"/>
    <path d="M250 590v36c0 58 300 58 300 0v-36z" fill="across(#8a5a2e #fbe3bb #d9a56b #b9834e #6e4520)"/>
    <path d="M248 200v402c0 58 304 58 304 0V200z" fill="across(#8f1d28 #f0575a #dc3d45 #b92935 #73131f)"/>
    <g fill="#4d0a14" opacity=".5">${holes}</g>${shine("M312 268v340", 16, 0.18)}
    <path d="M248 190v16c0 58 304 58 304 0v-16z" fill="across(#8a5a2e #fbe3bb #d9a56b #b9834e #6e4520)"/>
    <ellipse cx="400" cy="190" rx="152" ry="44" fill="slant(#fdebc9 #d9a56b)"/>
    <ellipse cx="400" cy="190" rx="138" ry="37" fill="slant(#4a2a30 #1c0d10)"/>
    <ellipse cx="400" cy="190" rx="112" ry="28" stroke="across(#5ee7ff #b58cff #ff8fb3)" stroke-width="4"/>
    <path d="M328 190h24M448 190h24M460 184v12M392 183l20 7-20 7z" stroke="#fff" stroke-width="3"/>`,
  );
}
