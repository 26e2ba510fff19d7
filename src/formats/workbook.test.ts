import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import writeWorkbook from 'write-excel-file/node'
import { scratch } from '../../test/scratch.ts'
import { readSheets } from './workbook.ts'

const SHEET = 'xl/worksheets/sheet1.xml'
const parts = unzipSync(await writeWorkbook([['a', 7]]).toBuffer())

function read(file: Uint8Array) {
  const path = scratch().at('in.xlsx')
  writeFileSync(path, file)
  return readSheets(path)
}

const withRow = (xml: string) =>
  zipSync({ ...parts, [SHEET]: strToU8(strFromU8(parts[SHEET]).replace('</sheetData>', `${xml}</sheetData>`)) })

it.each(['<c r="XFD9999" s="0"/>', '<c s="0" r="XFD9999"></c>'])(
  'does not count a far cell with no value: %s',
  async (cell) => {
    const [rows] = await read(withRow(`<row r="9999">${cell}</row>`))
    expect(rows).toEqual([['a', '7']])
  },
)

it('refuses a far cell with a value', () =>
  expect(read(withRow('<row r="9999"><c r="XFD9999"><v>1</v></c></row>'))).rejects.toThrow('Delete any stray cell'))

it('refuses a part that would unpack past the limit', () => {
  const file = Buffer.from(zipSync({ [SHEET]: parts[SHEET] }, { level: 0 }))
  const UNPACKED_SIZE_AT = 24
  file.writeUInt32LE(6e8, file.lastIndexOf('PK\x01\x02') + UNPACKED_SIZE_AT)
  return expect(read(file)).rejects.toThrow('at most 500 MB')
})
