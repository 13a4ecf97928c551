/** Custom properties. A map saves only those that differ from their class's defaults, which stand in Tiled's project file. */
import { isRecord } from '../../base/check.js'
import { describe, listChoices } from '../../base/describe.js'
import { getOrAdd } from '../../base/maps.js'
import type { Input } from '../input.js'
import { parseJson } from '../parse-json.js'
import { Fields } from './fields.js'
import type { Properties } from './marks.js'
import { mergeProperties } from './tiled-parts.js'

const PROJECT_ENDING = '.tiled-project'
/** Classes that hold each other can double their members at each level. */
const MOST_MEMBERS = 1 << 12

export class TiledClasses {
  private readonly defaults = new Map<string, Properties>()
  private readonly used = new Set<string>()

  private constructor(
    private readonly types: ReadonlyMap<string, Fields>,
    private readonly projects: readonly string[],
  ) {}

  /** A map does not name its project, so the nearest one is taken. */
  static async of(map: Input): Promise<TiledClasses> {
    const projects = await map.nearest(PROJECT_ENDING)
    if (projects.length !== 1) return new TiledClasses(new Map(), projects)
    const input = await map.sibling(projects[0])
    const types = new Fields(await parseJson(input), input, 'The project').children('propertyTypes', 'class')
    return new TiledClasses(new Map(types.map((type) => [type.text('name'), type])), projects)
  }

  /** Says so if defaults may be missing. */
  get notes(): string[] {
    if (this.used.size === 0 || this.projects.length === 1) return []
    const cause =
      this.projects.length === 0
        ? `no ${PROJECT_ENDING} file was found`
        : `it is unclear which of ${listChoices(this.projects)} is the map's project`
    const advice = 'If they mark walls, put one project file beside the map, or in the option files.'
    return [`Any defaults of the classes ${listChoices(this.used)} were not read, since ${cause}. ${advice}`]
  }

  /** A member of a class-typed property is named as in `body.solid`. Before Tiled 1.2, JSON held properties as one object. */
  propertiesOf(owner: Fields, key = 'properties'): Properties {
    const stated = owner.values[key]
    if (isRecord(stated)) return new Map(Object.entries(stated).flatMap(([name, value]) => membersOf(name, value)))
    const entries = owner.children(key, 'property').flatMap((property) => {
      const name = property.text('name')
      if (property.text('type') !== 'class') return membersOf(name, property.values.value ?? '')
      const defaults = this.defaultsOf(property.text('propertytype') || property.text('propertyType'))
      // XML lists the members as properties, and JSON holds them in the value.
      const members = mergeProperties(
        defaults,
        this.propertiesOf(property, isRecord(property.values.value) ? 'value' : 'properties'),
      )
      return membersOf(name, Object.fromEntries(members))
    })
    return new Map(entries)
  }

  defaultsOf(className: string): Properties {
    if (className !== '') this.used.add(className)
    return getOrAdd(this.defaults, className, () => {
      const type = this.types.get(className)
      // A class that holds itself ends here.
      this.defaults.set(className, new Map())
      const members = type === undefined ? new Map() : this.propertiesOf(type, 'members')
      if (type === undefined || members.size <= MOST_MEMBERS) return members
      throw type.input.error(
        'too-large',
        `The class ${describe(className)} has over ${MOST_MEMBERS} members. Flatten it.`,
      )
    })
  }

  /** Of a layer or a tileset: its own, over the defaults of its class. */
  withDefaults(owner: Fields): Properties {
    return mergeProperties(this.defaultsOf(owner.text('class')), this.propertiesOf(owner))
  }
}

/** Lists are left out. */
function membersOf(name: string, value: unknown): [string, string][] {
  if (typeof value !== 'object') return [[name, String(value)]]
  return isRecord(value) ? Object.entries(value).flatMap(([key, inner]) => membersOf(`${name}.${key}`, inner)) : []
}
