import { Readable } from 'node:stream'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readGraph, readWorld, type StreamSource, writeGraph } from '../../src/formats/index.js'
import { findRoute, Graph } from '../../src/index.js'
import { expectRefusal, WAYS_TO_SAVE } from './helpers.js'

const ARCS = 'c Zürich\np sp 3 5\na 1 2 9\na 1 2 4\na 1 2 6\na 2 2 0\na 2 3 0\n'
const POSITIONS = 'p aux sp co 3\nv 1 0 0\nv 3 -3 4\nv 2 3 4\n'
const BY_HAND = `{
  "nodes": [{ "id": "a", "position": [0, 0] }, { "id": "é", "position": { "x": 3, "y": 4 } }, 7],
  "edges": [
    ["a", "é"],
    ["é", 7, 2]
  ]
}
`

const contentOf = (graph: Graph) => [graph.directed, graph.metersPerUnit, graph.terrains, graph.nodes(), graph.edges()]

async function* byteByByte(content: string | Uint8Array) {
  for (const byte of Buffer.from(content)) yield Uint8Array.of(byte)
}

describe.each<[string, (text: string) => StreamSource]>([
  ...WAYS_TO_SAVE,
  ...WAYS_TO_SAVE.map(([name, save]): [string, (text: string) => StreamSource] => [
    `${name}, byte by byte`,
    (text) => byteByByte(save(text)),
  ]),
  ['as a Blob', (text) => new Blob([text])],
  ['as a web stream', (text) => new Blob([text]).stream()],
  ['as a Node stream of text', (text) => Readable.from(text.split(/(?= )/))],
  ['gzipped', (text) => gzipSync(text)],
])('%s', (way, save) => {
  test('DIMACS keeps the cheapest of repeated arcs, loops and zero costs, if it is UTF-8', async () => {
    if (way.includes('UTF-16'))
      return expectRefusal(readGraph(save(ARCS)), 'broken-file', /UTF-16.*Save the file as UTF-8/)
    const graph = await readGraph(save(ARCS), { coordinates: save(POSITIONS) })
    expect(graph.edges().map(({ from, to, cost }) => [from, to, cost])).toEqual([
      [1, 2, 4],
      [2, 2, 0],
      [2, 3, 0],
    ])
    expect(findRoute(graph, 1, 3)).toMatchObject({ nodes: [1, 2, 3], cost: 4, length: 11 })
    expect(findRoute(graph, 3, 1).status).toBe('unreachable')
    expect(graph.notes).toEqual([expect.stringMatching(/: 2\. The cheapest/)])
  })

  test('JSON may be short', async () => {
    expect(findRoute(await readGraph(save(BY_HAND)), 7, 'a')).toMatchObject({ nodes: [7, 'é', 'a'], cost: 7 })
  })
})

const anyGraph = fc
  .record({
    directed: fc.boolean(),
    ids: fc.uniqueArray(fc.oneof(fc.integer(), fc.string()), { minLength: 1, maxLength: 6 }),
    data: fc.json().map((text) => JSON.parse(text)),
    edges: fc.array(
      fc.tuple(
        fc.nat(),
        fc.nat(),
        fc.constantFrom(null, 0, 0.1, 5, Infinity),
        fc.constantFrom('ground', 'mud', 'lava', 'wall'),
      ),
    ),
  })
  .map(({ directed, ids, data, edges }) => {
    const graph = new Graph({ directed, metersPerUnit: 0.3 })
    graph.defineTerrain({ name: 'mud', cost: 2.5 })
    graph.defineTerrain({ name: 'lava', blocked: true })
    for (const [at, id] of ids.entries())
      graph.addNode({ id, position: { x: at / 3, y: at ** 2, z: at % 2 }, data: at % 2 ? undefined : data })
    for (const [a, b, cost, terrain] of edges) {
      const [from, to] = [ids[a % ids.length], ids[b % ids.length]]
      if (!graph.hasEdge(from, to)) graph.addEdge(from, to, { cost, terrain })
    }
    return graph
  })

test('JSON loses nothing, and DIMACS keeps the cost of every route', () =>
  fc.assert(
    fc.asyncProperty(anyGraph, async (graph) => {
      expect(contentOf(await readGraph(writeGraph(graph)))).toEqual(contentOf(graph))
      const coordinates = writeGraph(graph, { format: 'dimacs-coordinates' })
      const copy = await readGraph(writeGraph(graph, { format: 'dimacs' }), { coordinates })
      const nodes = graph.nodes()
      const numberOf = (at: number) =>
        copy.nodes().find(({ position }) => position.x === nodes[at].position.x)?.id as number
      for (const [at, { id }] of nodes.entries()) {
        expect(findRoute(copy, numberOf(0), numberOf(at)).cost ?? -1).toBeCloseTo(
          findRoute(graph, nodes[0].id, id).cost ?? -1,
          9,
        )
      }
    }),
    { seed: 1, numRuns: 60 },
  ))

test.each([
  ['p sp 2 1\r\n\r\na 1 2 -3\r\n', 'invalid-cost', /^g, line 3: .*from 1 to 2 is negative/],
  ['p sp 2 1\na 1 3 1\n', 'unknown-node', /line 2: There is no node 3/],
  ['p sp 2 1\na 0 1 1\n', 'unknown-node', /line 2: There is no node 0/],
  ['p sp 2 1\na 1 2 far\n', 'broken-file', /line 2: .*"far"/],
  ['p sp 2 1\na 1 2\n', 'broken-file', /line 2: .*a FROM TO COST/],
  ['p sp 2 2\na 1 2 1\na 2', 'truncated-file', /line 3: .*after 1 of the 2 arcs/],
  ['p sp 2 0\na 1 2 1\n', 'broken-file', /line 2: .*more arcs/],
  ['a 1 2 1\n', 'broken-file', /line 1: .*p sp/],
  [POSITIONS, 'unknown-format', /Give its .gr file/],
  ['', 'unknown-format', /empty/],
  [BY_HAND.replace('7, 2', '7, -2'), 'invalid-cost', /^g, line 5: In edges\[1\]: .*negative/],
  [BY_HAND.replace('7, 2', '"7"'), 'unknown-node', /line 5: .*no node "7"/],
  [BY_HAND.replace('7, 2', '"a"'), 'duplicate', /line 5/],
  [BY_HAND.replace('"é"],', '"é"]'), 'broken-file', /line 5: The JSON is broken/],
  [BY_HAND.replace('"edges"', '"links"'), 'broken-file', /line 3: .*no field "links"/],
  [`// roads\n${BY_HAND}`, 'broken-file', /line 1: The JSON is broken/],
  [BY_HAND.slice(0, -3), 'truncated-file', /line 6/],
  ['{"format":"wayfolk-graph",\n"version":3,"faces":[]}', 'unsupported', /line 2: .*version 3.*Update/],
  ['{"type":"FeatureCollection"}', 'unknown-format', /no "nodes"/],
  [`{"nodes":[{"data":${'['.repeat(101)}${']'.repeat(101)}}]}`, 'too-large', /100 levels/],
])('%j is refused', async (text, code, message) => {
  for (const source of [text, byteByByte(text)]) await expectRefusal(readGraph(source, { name: 'g' }), code, message)
})

test('faults of the coordinates, of gzip and of a stream are named', async () => {
  const withPositions = (text: string) => readGraph(ARCS, { coordinates: new File([text], 'g.co') })
  await expectRefusal(withPositions(POSITIONS.replace('co 3', 'co 4')), 'broken-file', /^g.co, line 1: .*4 nodes/)
  await expectRefusal(withPositions(POSITIONS.replace('v 2', 'v 1')), 'duplicate', /^g.co, line 4/)
  await expectRefusal(readGraph(gzipSync(ARCS).subarray(0, -12)), 'broken-file', /gzip/)
  await expectRefusal(
    readGraph(new ReadableStream({ pull: (stream) => stream.error(new Error('lost')) })),
    'cannot-read',
    /lost/,
  )
  await expectRefusal(readWorld(ARCS), 'unknown-format', /readGraph/)
})

test('a header past the limit is refused before the rest comes, and the stream is closed', async () => {
  let isClosed = false
  const endless = new ReadableStream<string>({
    start: (stream) => stream.enqueue('p sp 99000000000 1\n'),
    cancel: () => {
      isClosed = true
    },
  })
  await expectRefusal(readGraph(endless), 'too-large', /line 1: By its header/)
  expect(isClosed).toBe(true)
})

test.each([new Map(), { when: new Date(0) }, Number.NaN, () => 1])(
  'data that JSON would change is refused: %s',
  (data) => {
    const graph = new Graph()
    graph.addNode({ id: 'a', data: { data } })
    expect(() => writeGraph(graph)).toThrow(/node "a" holds .* JSON cannot keep/)
  },
)
