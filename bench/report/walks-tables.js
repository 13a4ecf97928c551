import { table } from './format.js'

export function walksTables({ maps }) {
  const distances = maps.map(({ name, tracks, gaps }) => [
    name,
    String(tracks),
    gaps.shortest.toFixed(2),
    ...[gaps.wide, gaps.mind].map((gap) => `${gap.toFixed(2)} (${(gap / gaps.shortest).toFixed(2)}×)`),
  ])
  const lengths = maps.map(({ name, lengths: { people, mind } }) => [
    name,
    ...[people.raw, mind.raw, people.resampled, mind.resampled].map((ratio) => ratio.toFixed(3)),
  ])
  return [
    table(['Meters from people', 'Tracks', 'Shortest, radius 0.25', 'Shortest, radius 0.5', 'Mind'], distances),
    table(['Length over the shortest', 'People', 'Mind', 'People, 64 points', 'Mind, 64 points'], lengths),
  ]
}
