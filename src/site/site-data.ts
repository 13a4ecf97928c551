// What a site's page is told of its building.
import type { WorldFile } from '../formats/world-file/schema.js'
import type { ArtworkCorners, ArtworkType } from '../world/artwork.js'

export const PAGE_FILE = 'index.html'
export const SCRIPT_FILE = 'wayfolk-map.js'
/** A script, because a page that is opened from a disk may load those but may fetch nothing. */
export const DATA_FILE = 'building.js'
/** The property of its own `<script>` element in which that file leaves its data, as JSON. */
export const DATA_PROPERTY = 'wayfolkBuilding'

/** It is no file of its own, since an SVG that is opened as a page of the site could run a script. */
export interface FloorPicture {
  mediaType: ArtworkType
  /** The picture file as a zlib stream, in base64. An SVG shrinks to a fifth. */
  deflated: string
  /** Of the file, in bytes. */
  size: number
  corners: ArtworkCorners
  /** Whether it was drawn from the cells, and so shows no names. */
  isDrawn: boolean
}

export interface SiteData {
  world: WorldFile
  /** One for each floor. */
  pictures: FloorPicture[]
}
