import type { TileLayout } from './tile-layout.js'

/** How to read a Tiled or LDtk map. */
export interface TileOptions {
  /**
   * What blocks: one choice or several, each `'layer:NAME'`, `'property:NAME'`, `'property:NAME=VALUE'`, `'shapes'`,
   * `'object:NAME'`, `'value:NAME'`, `'none'`, or a bare name. GeoJSON takes the properties, `'none'`, and
   * `'shapes'` for all its polygons. Default: the common conventions.
   */
  walls?: string | readonly string[]
  /** LDtk: the one level to read, in its own pixels. Default: all. */
  level?: string
  /** LDtk: the world to read, in a project that has several. Default: the first. */
  world?: string
  /** Is told how the map looks, and what could block in it. A map that a world file refers to tells nothing. Default: none. */
  onTiles?: (layout: TileLayout) => void
}

export const TILE_OPTIONS: readonly (keyof TileOptions)[] = ['walls', 'level', 'world']
