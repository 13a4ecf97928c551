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
  ...TRANSFORMED.map((inside): [string, string] => [inside, svgOf(inside)]),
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
