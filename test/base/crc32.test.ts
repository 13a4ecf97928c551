import { crc32 as reference } from 'node:zlib'
import { expect, test } from 'vitest'
import { crc32 } from '../../src/base/crc32.js'
import { forSeeds } from '../support/random.js'

test("the checksum is zlib's, whatever the length", () => {
  forSeeds(50, (random) => {
    const bytes = Uint8Array.from({ length: random.between(0, 70) }, () => random.between(0, 255))
    expect(crc32(bytes)).toBe(reference(bytes))
  })
})
