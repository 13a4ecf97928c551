// The page round the map: the buttons and their keys, the score, and a line for messages.
import { outcomeOf, RAIDS, startRaid } from './battle.js'
import { hold } from './orders.js'
import { loadBattle, saveBattle } from './saving.js'

const OUTCOMES = { won: 'The valley is safe. You win!', lost: 'The grain is gone. You lose.' }

const element = (selector) => document.querySelector(selector)

export const chosenFormation = () => element('[name=formation]:checked').value

export function say(text) {
  element('#message').textContent = text
}

export function listenToPanel(scene) {
  const actions = {
    hold: () => hold(scene.battle, scene.selection),
    raid: () => startRaid(scene.battle),
    build() {
      scene.isBuilding = !scene.isBuilding
      say(scene.isBuilding ? 'Click to build. Right click to stop.' : '')
    },
    pause() {
      scene.isPaused = !scene.isPaused
    },
    async save() {
      await saveBattle(scene.battle)
      say('Saved.')
    },
    async load() {
      scene.battle = await loadBattle()
      scene.selection.clear()
      say('Loaded.')
    },
  }
  for (const [id, action] of Object.entries(actions))
    element(`#${id}`).addEventListener('click', () => action()?.catch((error) => say(error.message)))

  addEventListener('keydown', ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey) return
    for (const button of document.querySelectorAll('button'))
      if (button.getAttribute('aria-keyshortcuts') === key.toUpperCase()) button.click()
  })
}

export function showPanel({ battle, isBuilding, isPaused }) {
  const score = `Grain ${battle.grain} · Gold ${battle.gold} · Raid ${battle.raid} of ${RAIDS.length}`
  const text = OUTCOMES[outcomeOf(battle)] ?? score
  // A screen reader would read it out at every change.
  if (element('output').value !== text) element('output').value = text
  element('#build').ariaPressed = isBuilding
  element('#pause').ariaPressed = isPaused
}
