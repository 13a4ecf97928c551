import type { Graph } from '../../route/graph.js'
import type { GraphEdit, GraphObserver } from '../../world/graph-store.js'
import type { GraphImage, GraphPatch, Recorder } from './changes.js'
import { EditBuffer } from './edit-buffer.js'

/** Records each edit of a graph by slot. The nodes' own data is left out: no route needs it, and it may not clone. */
export class GraphRecorder implements Recorder {
  private readonly edits: EditBuffer<GraphEdit>
  private readonly observer: GraphObserver
  private terrainVersion: number

  constructor(private readonly graph: Graph) {
    this.edits = new EditBuffer(() => graph.nodeCount + graph.edgeCount)
    this.observer = { edited: this.edits.add }
    this.terrainVersion = graph.store.terrains.version
    graph.store.observers.push(this.observer)
  }

  get version(): number {
    return this.graph.version
  }

  image(): GraphImage {
    const { directed, yAxis, terrains, store } = this.graph
    return { kind: 'graph', directed, yAxis, terrains, nodes: store.nodes.toImage(), edges: store.edges.toImage() }
  }

  patch(): GraphPatch | undefined {
    const { version } = this.graph.store.terrains
    const terrains = version === this.terrainVersion ? undefined : this.graph.terrains
    this.terrainVersion = version
    const edits = this.edits.take()
    return edits && { kind: 'graph-patch', terrains, edits }
  }

  stop(): void {
    const { observers } = this.graph.store
    observers.splice(observers.indexOf(this.observer), 1)
  }
}
