export const GAIT = {
  squeeze: 0.7,
  standoff: 0.1,
  timeGap: 0.4,
  trust: 0.5,
  lane: 0.8,
  halfPaceThrong: 1.3,
  slowest: 0.22,
  urging: 1,
  space: 1.5,
  lean: 0.4,
}
export const DISC_GAIT = { ...GAIT, standoff: 0.2, timeGap: 0.3, trust: 0.9 }
