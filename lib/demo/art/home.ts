import { repeat, shadow, shine, studio } from "./studio";

function steam(x: number, y: number): string {
  return shine(`M${x} ${y}c-26-34 24-50 0-86s14-46 6-66`, 9, 0.7);
}

export function kettle(): string {
  return studio(
    "#f7efe4",
    "#d9bf9f",
    `${shadow(400, 660, 260)}${steam(128, 262)}
    <rect x="190" y="612" width="430" height="46" rx="16" fill="down(#4a4e55 #1d1f23 #0f1012)"/>
    <circle cx="566" cy="635" r="12" fill="ball(#fdebc9 #a8733f)"/>
    ${repeat(5, (i) => `<circle cx="${232 + i * 16}" cy="635" r="3.5" fill="${i < 4 ? "#ffa24d" : "#5a5e66"}"/>`)}
    <path d="M280 566c-84 4-78-70-76-140s-10-122-70-126" stroke="#1f2226" stroke-width="21"/>
    <path d="M250 558c-52-18-50-80-49-132s-10-122-66-130" stroke="#70767f" stroke-width="3"/>
    <path d="M490 356l96-22" stroke="#1f2226" stroke-width="22"/>
    <rect x="574" y="306" width="50" height="226" rx="24" fill="across(#e3ad72 #c4854a #8a5226)" transform="rotate(-17 598 330)"/>
    <path d="M594 336l52 168M608 344l42 130" stroke="#8a5226" stroke-width="1.5" opacity=".5"/>
    <path d="M312 312h176q14 0 17 14l55 262q4 24-20 24H260q-24 0-20-24l55-262q3-14 17-14z" fill="across(#16181b #5a5f68 #373b42 #24272c #0e0f11)"/>
    ${shine("M332 338l-38 240", 12, 0.25)}
    <path d="M241 584h318l2 12H239z" fill="across(#8a5a2e #fbe3bb #c4854a #6e4520)"/>
    <rect x="306" y="296" width="188" height="18" rx="8" fill="across(#8a5a2e #fbe3bb #c4854a #6e4520)"/>
    <path d="M384 296l-14-46q-2-10 8-10h44q10 0 8 10l-14 46z" fill="across(#e3ad72 #c4854a #8a5226)"/>`,
  );
}

export function lamp(): string {
  const brass = "across(#8a5a2e #fdebc9 #d9a56b #7a4d24)";
  return studio(
    "#4f7d78",
    "#1d3a3c",
    `<circle cx="400" cy="390" r="330" fill="glow(#ffd68a90 #ffd68a30 #ffd68a00)"/>
    <path d="M204 364L90 668h620L596 364z" fill="down(#ffe7b070 #ffe7b000)" filter="url(#haze)"/>
    <ellipse cx="400" cy="660" rx="330" ry="62" fill="glow(#ffe2a6c0 #ffe2a600)"/>${shadow(400, 664, 130)}
    <ellipse cx="400" cy="360" rx="204" ry="34" fill="glow(#fff #fff3cf #ffc46b)"/>
    <path d="M384 350h32l8 230q4 42 76 56v14c0 24-200 24-200 0v-14q72-14 76-56z" fill="across(#7a4d24 #b9834e #d9a56b #fdebc9 #b9834e #96632f #6e4520)"/>
    <path d="M300 637c10 22 190 22 200 0" stroke="#fdebc9" stroke-width="2" opacity=".7"/>
    <path d="M474 366v104" stroke="#f3cf94" stroke-width="5" stroke-dasharray="0 8"/><circle cx="474" cy="480" r="10" fill="ball(#fdebc9 #96632f)"/>
    <rect x="386" y="130" width="28" height="34" rx="12" fill="${brass}"/>
    <path d="M196 360c0-276 408-276 408 0-40-30-368-30-408 0z" fill="ball(#ffab70 #ee6a34 #a8330f)"/>
    <path d="M196 360c40-30 368-30 408 0" stroke="#ffe7b0" stroke-width="4"/>
    ${shine("M244 280q30-76 110-98", 14, 0.55)}`,
  );
}

export function teaSet(): string {
  const glaze = "ball(#e6f5ea #a3cfba #5f9c88 #3c7264)";
  const cup = (x: number, y: number): string => `${shadow(x, y + 82, 52)}
    <rect x="${x - 26}" y="${y + 66}" width="52" height="16" rx="5" fill="#a8794f"/>
    <path d="M${x - 66} ${y}c2 100 130 100 132 0z" fill="${glaze}"/>
    <ellipse cx="${x}" cy="${y}" rx="66" ry="17" fill="across(#9cc7b3 #e6f5ea)" stroke="#f1faf3" stroke-width="3"/>
    <ellipse cx="${x}" cy="${y + 5}" rx="53" ry="10" fill="across(#a85a14 #eaa93c)"/>`;
  return studio(
    "#f8f1e2",
    "#dccaa4",
    `${shadow(400, 668, 340)}
    <path d="M130 540h540l58 104H72z" fill="down(#7a4a2a #a86f42)"/><rect x="72" y="642" width="656" height="24" rx="6" fill="down(#6a3d20 #452611)"/>
    ${repeat(4, (i) => `<path d="M${134 - i * 12} ${558 + i * 22}h${532 + i * 24}" stroke="#56301a" stroke-width="2.5" opacity=".5"/>`)}
    ${shadow(400, 574, 140)}${steam(152, 306)}
    <path d="M290 356c-34-250 254-250 220 0" stroke="slant(#e3b578 #9a6330)" stroke-width="17"/>
    <path d="M318 208c40-52 124-52 164 0" stroke="#6e4520" stroke-width="22" stroke-dasharray="4 4" stroke-linecap="butt"/>
    <path d="M270 506c-90-14-76-110-128-166q18-16 42-4c30 30 30 80 86 76z" fill="slant(#d3ebdc #8bbda7 #4c8574)"/>
    <rect x="330" y="552" width="140" height="22" rx="7" fill="#a8794f"/>
    <ellipse cx="400" cy="440" rx="166" ry="124" fill="${glaze}"/>
    ${repeat(5, (i) => `<path d="M${356 + i * 22} 338q${(i - 2) * 96} 104 0 220" stroke="#3c7264" stroke-width="2" opacity=".22"/>`)}
    <ellipse cx="400" cy="332" rx="82" ry="17" fill="#4c8574"/>
    <path d="M322 328c20-48 136-48 156 0-20 18-136 18-156 0z" fill="${glaze}"/><circle cx="400" cy="282" r="18" fill="${glaze}"/>
    ${shine("M274 420q12-40 52-56", 13, 0.75)}${cup(216, 548)}${cup(596, 544)}`,
  );
}

export function perfume(): string {
  const gold = "across(#8a5a2e #fdebc9 #d9a56b #f3d5a0 #7a4d24)";
  const blossom = (
    x: number,
    y: number,
    scale: number,
  ): string => `<g transform="translate(${x} ${y}) scale(${scale})">
    ${repeat(4, (i) => `<ellipse cy="-17" rx="13" ry="18" fill="down(#ffd77a #f29a1f)" transform="rotate(${i * 90 + x})"/>`)}
    <circle r="5" fill="#b85c0c"/></g>`;
  return studio(
    "#fdeef2",
    "#e3b3c6",
    `${shadow(400, 660, 200)}
    <ellipse cx="470" cy="684" rx="170" ry="24" fill="glow(#ffa63d90 #ffa63d00)"/>
    <path d="M540 640c10-110 60-170 140-196 4 90-40 170-140 196z" fill="slant(#8dbb7c #2f6345)"/>
    <path d="M540 640q70-90 128-180" stroke="#cfe6bd" stroke-width="2.5"/>
    <rect x="358" y="240" width="84" height="66" rx="6" fill="${gold}"/>
    <rect x="326" y="132" width="148" height="118" rx="20" fill="across(#1d0f1a #64405c #35192e #2a1324 #130911)"/>
    ${shine("M352 152v78", 7, 0.45)}<rect x="326" y="232" width="148" height="18" rx="4" fill="${gold}"/>
    <rect x="232" y="294" width="336" height="364" rx="46" fill="slant(#ffffffd0 #ffe9d8a0 #e0a98cc0)" stroke="#fff" stroke-width="3"/>
    <path d="M258 352h284v216q0 40-40 42-102 14-204 0-40-2-40-42z" fill="ball(#ffe08f #f9ab3e #d9651c)"/>
    <ellipse cx="400" cy="352" rx="142" ry="9" fill="#ffe9b3"/><path d="M400 298q0 200 22 306" stroke="#fff" stroke-width="4" opacity=".5"/>
    <rect x="322" y="412" width="156" height="132" rx="5" fill="slant(#fffdf8 #f3e7d6)"/>
    <rect x="331" y="421" width="138" height="114" stroke="#c9975a" stroke-width="2"/>${blossom(400, 462, 0.7)}
    <path d="M362 504h76M378 517h44" stroke="#64405c" stroke-width="3.5"/>
    ${shine("M280 330v250", 13, 0.6)}${shine("M552 340v260M290 638h220", 5, 0.8)}
    ${blossom(590, 640, 1.15)}${blossom(644, 664, 0.8)}${blossom(196, 656, 0.95)}${blossom(146, 676, 0.6)}`,
  );
}
