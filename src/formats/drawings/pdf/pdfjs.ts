// The part of PDF.js that is used. The package's own types do not resolve as ES modules.
import type { Affine } from '../affine.js'

export interface PdfLibrary {
  readonly version: string
  readonly OPS: Readonly<Record<string, number>>
  readonly VerbosityLevel: { readonly ERRORS: number }
  readonly AnnotationMode: { readonly DISABLE: number }
  getDocument(options: object): { promise: Promise<PdfDocument>; destroy(): Promise<void> }
}

export interface PdfDocument {
  readonly numPages: number
  getPage(number: number): Promise<PdfPage>
  getOptionalContentConfig(): Promise<PdfLayers>
}

export interface PdfLayers {
  getGroup(id: unknown): { name: unknown } | null
  isVisible(group: object): boolean
}

export interface PdfPage {
  /** The page's own pictures, and the fonts and pictures that pages share. */
  readonly objs: PdfObjects
  readonly commonObjs: PdfObjects
  getViewport(options: { scale: number }): { width: number; height: number; transform: Affine }
  getOperatorList(options: object): Promise<{ fnArray: number[]; argsArray: (unknown[] | null)[] }>
}

interface PdfObjects {
  has(name: string): boolean
  get(name: string, whenReady?: (object: unknown) => void): unknown
}
