import type { Point } from '../geometry/point.js'
import type { Question } from './messages.js'
import { type Packed, Packer, Unpacker } from './packing.js'

export function packQuestions(questions: readonly Question[]): Packed {
  const packer = new Packer()
  for (const { from, to, options } of questions) {
    packEnd(packer, from)
    packEnd(packer, to)
    packer.value(options)
  }
  return packer.finish(questions.length)
}

export function unpackQuestions(packed: Packed): Question[] {
  const unpacker = new Unpacker(packed)
  const questions = new Array<Question>(packed.count)
  for (let at = 0; at < questions.length; at++) {
    questions[at] = { from: unpackEnd(unpacker), to: unpackEnd(unpacker), options: unpacker.value() }
  }
  return questions
}

/** Names, ids and lists of goals are left to be cloned. */
function packEnd(packer: Packer, end: Question['to']): void {
  const isPoint = typeof end === 'object' && 'x' in end
  packer.value(isPoint ? undefined : end)
  if (isPoint) packer.points([end as Point])
}

function unpackEnd<End>(unpacker: Unpacker): End | Point {
  return unpacker.value<End | undefined>() ?? unpacker.points()[0]
}
