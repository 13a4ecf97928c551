import { ngraphOnRoads, wayfolkOnRoads, wayfolkPreparedOnRoads } from '../contestants/entrants.js'
import { readCities } from '../roads/cities.js'
import { randomQueries } from '../roads/queries.js'
import { ROAD_RULES } from './rules.js'

const QUERY_SEED = 1

const onEachCity = (ratio) => ({ mean: ratio, worst: ratio })

export const roads = {
  name: 'roads',
  title: 'City roads',
  rules: ROAD_RULES,
  entrants: [wayfolkOnRoads, wayfolkPreparedOnRoads, ngraphOnRoads],
  *problems(settings) {
    for (const { name, city } of readCities(settings)) {
      yield { name, map: city, queries: randomQueries(city, settings.quick ? 60 : 300, QUERY_SEED) }
    }
  },
  comparisons: [
    { contestant: 'wayfolk', target: onEachCity(5) },
    { contestant: 'wayfolk prepared', target: onEachCity(50) },
    { contestant: 'wayfolk', measure: 'megabytes', target: onEachCity(5) },
    { contestant: 'wayfolk prepared', measure: 'megabytes', target: onEachCity(5) },
  ],
  limits: [],
}
