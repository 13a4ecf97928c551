import { VARIANTS } from './variants.js'

/** The results by variant and contestant, with one of `maps` for each map that the variant ran on. */
export function byVariant(results) {
  return VARIANTS.flatMap((variant) =>
    Object.entries(variant.atMost).flatMap(([contestant, atMost]) => {
      const maps = results
        .filter((result) => result.variant === variant.name)
        .flatMap(({ map, cells, contestants }) =>
          contestants.filter(({ name }) => name === contestant).map((figures) => ({ ...figures, map, cells })),
        )
      const label = `${variant.title}${contestant === 'wayfolk' ? '' : ', prepared'}`
      return maps.length === 0 ? [] : { variant: variant.name, contestant, label, atMost, maps }
    }),
  )
}
