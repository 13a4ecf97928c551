/** Small Tiled maps, written as a test needs them. */

export const tmxOf = (body: string, attributes = 'width="4" height="3" tilewidth="16" tileheight="16"'): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes}>\n${body}\n</map>\n`

export const layerOf = (name: string, csv: string, attributes = ''): string =>
  `<layer name="${name}" ${attributes}><data encoding="csv">${csv}</data></layer>`

export const propertyOf = (name: string, value: unknown): string =>
  `<properties><property name="${name}" value="${value}"/></properties>`

/** Tile 1 is plain, and the given ones are 2, 3, … */
export const tilesetOf = (tiles: string[], attributes = 'tilewidth="16" tileheight="16"'): string =>
  `<tileset firstgid="1" ${attributes}>${tiles.map((tile, at) => `<tile id="${at + 1}">${tile}</tile>`).join('')}</tileset>`

export const bytesOf = (gids: number[]): Buffer => Buffer.from(Uint32Array.from(gids).buffer)
