const svgOf = (inside: string, attributes = 'width="96" height="8"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${inside}</svg>`
const HALF = 'width="48" height="8"'
const WHOLE = 'width="96" height="8"'
const half = (attributes = '') => `<rect ${HALF} ${attributes}/>`
const otherHalf = (attributes = '') => `<rect x="48" ${HALF} ${attributes}/>`

const TURNED = 'style="transform-box:fill-box;transform-origin:center;transform:rotate(90deg)"'
const UPRIGHT = 'x="20" y="-20" width="8" height="48"'

/** Each lands on the left half only if its transform is understood. */
const TRANSFORMED = [
  otherHalf('transform="rotate(180)" transform-origin="48 4"'),
  otherHalf('style="transform:scaleX(-1);transform-origin:top"'),
  otherHalf('style="transform:rotateY(.5turn);transform-origin:0.5in 0"'),
  otherHalf('style="transform:translate(-50%)"'),
  otherHalf('style="transform-box:fill-box;translate:-100% 0"'),
  otherHalf('style="transform-box:fill-box;scale:-1 1"'),
  otherHalf('style="translate:-48px;scale:50% 1;transform:scale(2,1)"'),
  otherHalf('transform="translate(-48)" style="transform:rotate(45)"'),
  half('transform="translate(48)" style="transform:none"'),
  `<rect ${UPRIGHT} ${TURNED}/>`,
  `<rect ${UPRIGHT} ${TURNED.replace('fill-box', 'stroke-box')}/>`,
  `<path d="m20-20h8v48h-8z" ${TURNED}/>`,
  `<polygon points="20,-20 28,-20 28,28 20,28" ${TURNED}/>`,
  `<line x1="24" y1="-20" x2="24" y2="28" stroke="#000" stroke-width="8" ${TURNED}/>`,
  `<g ${TURNED}><title>Wall</title><rect ${WHOLE} display="none"/><rect width="8" height="48" transform="translate(20 -20)"/></g>`,
  `<defs><rect id="a" width="8" height="48"/></defs><g ${TURNED}><use href="#a" x="20" y="-20"/></g>`,
  `<defs><rect id="a" ${UPRIGHT}/></defs><use href="#a" ${TURNED}/>`,
  `<defs><rect id="a" x="96" ${HALF}/></defs><use href="#a" x="48" style="transform-box:fill-box;scale:-1 1"/>`,
  otherHalf('style="translate:calc(-25% - 24px)"'),
  otherHalf('style="scale:-1 1;transform-origin:calc(25% + 24px) 0"'),
  otherHalf('style="scale:-1 1;transform-origin:initial"'),
  `<style>*{transform-box:fill-box}</style><symbol id="s">${half()}</symbol><use href="#s"/>`,
  `<svg ${WHOLE} viewBox="0 0 12 1"><rect x="6" width="6" height="1" transform="scale(-1)" transform-origin="50% 50%"/></svg>`,
]

/** Each turns the right half white only if its rules are understood. */
const SHEETS = [
  'svg { .a { fill: #fff } }',
  'rect { fill: #000; &.a { fill: #fff } }',
  'g, svg { > rect + & , > rect + rect { fill: #fff } }',
  '.a { svg > & { fill: #fff } g & { fill: #000 } }',
  '.a { @media screen { fill: #000 } fill: #fff }',
  '.a { fill: #000; @media (width > 1px) { fill: #fff } }',
  '@media (min-width: 6em) and (max-height: 8px) { .a { fill: #fff } } @media (min-width: 97px) { .a { fill: #000 } }',
  '@media (90px < width <= 1in) { .a { fill: #fff } } @media (width < 96px), (orientation: portrait) { .a { fill: #000 } }',
  '@media not all and (max-aspect-ratio: 16/9) { .a { fill: #fff } } @media not screen { .a { fill: #000 } }',
  '@media ((height > 9px) or (orientation: landscape)) and (not (width: 1px)) and (min-resolution: 96dpi) { .a { fill: #fff } }',
  '@supports not (fill: red) { rect { fill: #fff } } @supports (fill: red) or (a: b) { .a { fill: #fff } }',
  '@layer b, a; @layer a { rect + * { fill: #fff } } @layer b { .a { fill: #000 } }',
  'rect + rect { fill: #fff } @layer { .a { fill: #000 } }',
  '@layer a { .a { fill: #fff !important } } .a { fill: #000 !important }',
]

const PEN = 'fill="none" stroke="#000" stroke-width="8"'
const cut = (shape: string) => `<rect ${WHOLE} style="clip-path:${shape}"/>`

/** Each reaches across the picture unless its dashes or its clip are understood. */
const CUT_SHORT = [
  `<path d="M0 4H96" ${PEN} pathLength="2" stroke-dasharray="1"/>`,
  `<g ${PEN} style="stroke-dasharray:5 5;stroke-dashoffset:5"><line x1="100%" y1="4" y2="4" pathLength="10"/></g>`,
  `<defs><rect id="a" y="4" width="96" height="96" pathLength="8"/></defs><use href="#a" ${PEN} stroke-dasharray="1 7"/>`,
  `<circle cx="48" cy="52" r="48" fill="none" stroke="#000" stroke-width="96" pathLength="4" stroke-dasharray="0 2 1 1"/>`,
  ...[
    'inset(0 50% 0 0)',
    'inset(-20px 48px -20px -20px round 4px / 8px)',
    'rect(auto 48px auto auto)',
    'xywh(0 0 calc(25% + 24px) 100%)',
    'circle(48px at left)',
    'circle(72px at right 120px top 4px) view-box',
    'ellipse(closest-side 200px at 25% 50%)',
    'polygon(evenodd, 0 0, 100% 0, 100% 100%, 50% 100%, 50% 0, 100% 0, 100% 100%, 0 100%)',
    "path('M0 0H48V8H0z')",
  ].map(cut),
  `<rect x="-96" width="192" height="8" clip-path="inset(0 25% 0 0)"/>`,
  `<rect x="-96" width="192" height="8" style="clip-path:inset(0 50% 0 0) view-box"/>`,
  `<g ${PEN} style="clip-path:inset(0 52px 0 0)"><rect y="4" width="96" height="20"/></g>`,
  `<g transform="translate(-48)" style="clip-path:inset(0 50% 0 0) fill-box"><rect x="48" ${WHOLE}/></g>`,
  `<rect x="52" y="4" width="40" height="20" ${PEN} style="transform-box:stroke-box;translate:-100%"/>`,
]

/** Each is 96 × 8 pixels, with a dark left half and a light or clear right half. */
export const HALF_DARK_SVGS: [string, string][] = [
  ...['0.5in', '12.7mm', '1.27cm', '36pt', '3pc', '50.8Q', '3em', '3rem', '50vw', '50%'].map(
    (width): [string, string] => [`a width of ${width}`, svgOf(`<rect width="${width}" height="6pt"/>`)],
  ),
  ['units in a view box', svgOf('<rect width="1in" height="16"/>', 'width="1in" height="6pt" viewBox="0 0 192 16"')],
  ['units in a style sheet', svgOf('<style>path{stroke:#000;stroke-width:12.7mm}</style><path d="M24 0v8"/>')],
  ['a name that looks like a length', svgOf(`<defs>${half('id="10mm"')}</defs><use href="#10mm"/>`)],
  ['a size in its style', svgOf(half(), 'style="width: 25.4mm; height: 8px"')],
  [
    'a size in its style and its attributes',
    svgOf('<rect width="6" height="1"/>', 'width="12" height="1" viewBox="0 0 12 1" style="width:96px;height:8px"'),
  ],
  ['a size in a style sheet', svgOf(`<style>svg { width: 1in; height: 8px }</style>${half()}`, '')],
  ["a shape's size in its style", svgOf('<rect style="width:0.5in;height:8px"/>')],
  [
    'variables of the root',
    svgOf(
      `<style>:root{--floor:var(--paper);--paper:#fff}.room{fill:var(--floor)}</style>${half()}${otherHalf('class="a room"')}`,
    ),
  ],
  ['a variable in an attribute', svgOf(half() + otherHalf('fill="var(--floor)"'), `${WHOLE} style="--floor: white"`)],
  [
    'a variable for each group',
    svgOf(
      `<style>rect{fill:var(--c,#fff)} #walls{--c:#000} g{--c:#eee}</style><g id="walls">${half()}</g><g>${otherHalf()}</g>`,
    ),
  ],
  [
    'a variable for each use',
    svgOf(
      `<symbol id="s">${half('style="fill:var(--c)"')}</symbol><use href="#s" style="--c:#000"/><use href="#s" x="48" style="--c:#fff"/>`,
    ),
  ],
  [
    'variables that are missing or circular',
    svgOf(
      `${half('fill="var(--no, black)"')}<g fill="#fff">${otherHalf('fill="#000" style="--a:var(--b);--b:var(--a);fill:var(--a)"')}</g>`,
    ),
  ],
  ['arithmetic', svgOf('<path d="M24 0v8" style="--w:0.25in;stroke:#000;stroke-width:calc(2 * (var(--w) + 0px))"/>')],
  [
    'a dark theme',
    svgOf(
      `<style>@media screen{.a{fill:light-dark(#fff,#000)}} @media (prefers-color-scheme:dark){.a{fill:#000}}</style>${half()}${otherHalf('class="a"')}`,
    ),
  ],
  [
    'rules that compete',
    svgOf(
      `<style><![CDATA[/* a; b */ a::before, svg > rect:last-child{fill:#fff !important} ?{} rect{fill:#000}]]></style>${half('fill="#fff"')}${otherHalf('style="fill:#000"')}`,
    ),
  ],
  [
    'styles for print and for screens',
    svgOf(
      `<style media="print">rect{fill:#fff}</style><style>@media print, screen and (prefers-color-scheme: light){.a{fill:#fff}}</style>${half()}${otherHalf('class="a"')}`,
    ),
  ],
  ...['oklch(0.98 0.01 200)', 'color-mix(in srgb, var(--paper) 90%, black)', 'rgb(from var(--paper) r g b)'].map(
    (fill): [string, string] => [
      `a floor of ${fill}`,
      svgOf(half('fill="lab(5 0 0)"') + otherHalf(`style="--paper:#fff;fill:${fill}"`)),
    ],
  ),
  [
    'a height that follows the width in its style',
    svgOf('<rect width="6" height="1"/>', 'width="12" height="1" viewBox="0 0 12 1" style="width:96px;height:auto"'),
  ],
  ['a mirrored first element', svgOf(otherHalf(), `${WHOLE} transform="scale(-1 1)"`)],
  ...SHEETS.map((sheet): [string, string] => [
    sheet,
    svgOf(`<style><![CDATA[${sheet}]]></style>${half()}${otherHalf('class="a"')}`),
  ]),
  [
    'a first element that is cut',
    svgOf('<rect width="12" height="1"/>', `${WHOLE} viewBox="0 0 12 1" style="clip-path:inset(0 48px 0 0)"`),
  ],
  ...[...TRANSFORMED, ...CUT_SHORT].map((inside): [string, string] => [inside, svgOf(inside)]),
  ['a first element that its style mirrors', svgOf(otherHalf(), `${WHOLE} style="transform:scaleX(-1)"`)],
  [
    'an origin in a view box',
    svgOf(
      '<rect x="6" width="6" height="1" style="rotate:180deg;transform-origin:center"/>',
      `${WHOLE} viewBox="0 0 12 1"`,
    ),
  ],
  ['a path in its style', svgOf(`<path style='d:path("M0 0H48V8H0Z")'/>`)],
  [
    'dashes in a comment',
    svgOf(`<!-- ---- walls ----><style><![CDATA[<!-- .a{fill:#fff} -->]]></style>${half()}${otherHalf('class="a"')}`),
  ],
  ['a background', svgOf(otherHalf('fill="#fff"'), `${WHOLE} style="background-color:#000"`)],
  [
    'entities',
    `<!DOCTYPE svg [<!ENTITY c "#000"><!ENTITY wall '${half('fill="&c;"')}'>]>${svgOf('&wall;<desc>&lt;&amp;</desc>')}`,
  ],
  ['a prefix', `<s:svg xmlns:s="http://www.w3.org/2000/svg" ${WHOLE}><s:rect width="36pt" height="8"/></s:svg>`],
]

/** The columns of a picture's fifth row that are dark. */
export const darkColumnsOf = ({ width, data }: { width: number; data: ArrayLike<number> }): number[] =>
  [...Array(width).keys()].filter((x) => data[4 * (4 * width + x)] < 128 && data[4 * (4 * width + x) + 3] > 128)
