import { type Code, literal } from '../../kit.js'
import { type Episode, endsWithWalk, type Life, type Trip } from './life.js'

/** A program that lives the story, and then plans the trip, or walks it if that is how the story ends. */
export function codeOf({ character, story }: Life, trip: Trip): Code {
  const isWalked = endsWithWalk(story, trip)
  const lines = [
    `const mind = new Mind(world, ${literal(character)})`,
    ...(story.some(({ kind }) => kind === 'block' || kind === 'clear') ? ['const barriers = []'] : []),
    ...(isWalked ? story.slice(0, -1) : story).map(lineOf),
    `const route = mind.${isWalked ? 'walk' : 'plan'}(start, goals, ${literal(trip.options)})`,
    '',
    "if (route.status !== 'found') console.log(route.message)",
    "if (route.length !== null) console.log('Length:', (route.length * world.metersPerUnit).toFixed(1), 'm')",
    'for (const sentence of route.why.sentences) console.log(sentence)',
  ]
  return { imports: { wayfolk: ['Mind'] }, body: lines.join('\n') }
}

function lineOf(episode: Episode): string {
  switch (episode.kind) {
    case 'walk':
      return `mind.walk(${[episode.trip.start, episode.trip.goals, episode.trip.options].map(literal).join(', ')})`
    case 'wait':
      return `mind.wait(${episode.seconds})`
    case 'feel':
      return `mind.feel(${literal(episode.emotion)}, 1, ${literal(episode.at)})`
    case 'block':
      return `barriers.push(world.addObstacle(${literal(episode.ring)}))`
    case 'clear':
      return 'for (const id of barriers.splice(0)) world.removeObstacle(id)'
  }
}
