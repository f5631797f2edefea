// Finds the parts of a module's file that the engine does not show.

'use strict';

const SectionId = {
  CUSTOM: 0,
  TYPE: 1,
  IMPORT: 2,
  FUNCTION: 3,
  GLOBAL: 6,
  EXPORT: 7,
  CODE: 10
};
const Kind = {
  FUNCTION: 0,
  TABLE: 1,
  MEMORY: 2,
  GLOBAL: 3,
  TAG: 4
};
const HEADER_SIZE = 8;

class Reader {
  /**
   * @param {Buffer} bytes
   * @param {number} offset
   */
  constructor(bytes, offset) {
    this.bytes = bytes;
    this.offset = offset;
  }

  byte() {
    if (this.offset >= this.bytes.length)
      throw new WebAssembly.CompileError('the module is cut short');
    return this.bytes[this.offset++];
  }

  /** Reads an unsigned LEB128 number. */
  number() {
    for (let value = 0, scale = 1;; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Reads a signed LEB128 number of 32 bits. */
  signed() {
    const start = this.offset, value = this.number();
    const unused = Math.max(0, 32 - 7 * (this.offset - start));
    return value << unused >> unused;
  }

  name() {
    const length = this.number(), start = this.offset;
    return this.bytes.toString('latin1', start, this.offset += length);
  }
}

/**
 * @typedef {object} Section
 * @property {number} id
 * @property {string} name Empty unless it is a custom section.
 * @property {number} header Where its id is.
 * @property {number} start Where its contents start, after any name.
 * @property {number} end
 */

class Binary {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    /** @type {Section[]} */
    this.sections = [];
    for (const reader = this.at(HEADER_SIZE); reader.offset < bytes.length;) {
      const header = reader.offset, id = reader.byte();
      const end = reader.number() + reader.offset;
      const name = id === SectionId.CUSTOM ? reader.name() : '';
      if (!(reader.offset <= end && end <= bytes.length))
        throw new WebAssembly.CompileError('the module is cut short');
      this.sections.push({id, name, header, start: reader.offset, end});
      reader.offset = end;
    }
  }

  /** @param {number} offset */
  at(offset) {
    return new Reader(this.bytes, offset);
  }

  /** @param {number | string} key An id, or a custom section's name. */
  section(key) {
    return this.sections.find(({id, name}) => id === key || name === key);
  }

  /**
   * Reads a section that is a count and then that many entries.
   * @template T
   * @param {number | string} key
   * @param {(reader: Reader) => T} readEntry
   */
  entries(key, readEntry) {
    const section = this.section(key), entries = [];
    if (!section) return [];
    const reader = this.at(section.start);
    for (let count = reader.number(); count > 0; count--)
      entries.push(readEntry(reader));
    return entries;
  }

  /** Returns each import's kind, with the limits of a memory or a table. */
  imports() {
    return this.entries(SectionId.IMPORT, (reader) => {
      reader.name();
      reader.name();
      const kind = reader.byte();
      // The type of a reference may go on to name what it refers to.
      if (kind === Kind.TABLE || kind === Kind.GLOBAL)
        if ([0x63, 0x64].includes(reader.byte())) reader.number();
      if (kind === Kind.TAG) reader.byte();
      const flags = reader.number();
      if (kind !== Kind.TABLE && kind !== Kind.MEMORY) return {kind};
      const initial = reader.number();
      const maximum = flags & 1 ? reader.number() : undefined;
      return {kind, limits: {initial, maximum, shared: (flags & 2) !== 0}};
    });
  }

  /** Returns where each function's body is, by index. An import has none. */
  bodies() {
    const imported = this.imports().filter(({kind}) => kind === Kind.FUNCTION);
    const defined = this.entries(SectionId.CODE, (reader) => {
      const size = reader.number(), start = reader.offset;
      return {start, end: reader.offset += size};
    });
    return [...imported.map(() => undefined), ...defined];
  }

  /**
   * Returns the number of parameters of each function that the module defines.
   * It gives up at the first type that is not a function of numbers.
   */
  parameterCounts() {
    const FUNCTION_TYPE = 0x60;
    let isPlain = true;
    const counts = this.entries(SectionId.TYPE, (reader) => {
      isPlain &&= reader.byte() === FUNCTION_TYPE;
      // Each list reads as a name does: a length, and then a byte for each
      // type.
      return isPlain ? [reader.name(), reader.name()][0].length : undefined;
    });
    return this.entries(
        SectionId.FUNCTION, (reader) => counts[reader.number()]);
  }

  /** Returns the names of the functions, by index. */
  functionNames() {
    const FUNCTION_NAMES = 1;
    /** @type {Map<number, string>} */
    const names = new Map();
    const section = this.section('name');
    if (!section) return names;
    const reader =
        new Reader(this.bytes.subarray(0, section.end), section.start);
    try {
      while (reader.byte() !== FUNCTION_NAMES)
        reader.offset = reader.number() + reader.offset;
      reader.number();
      for (let count = reader.number(); count > 0; count--)
        names.set(reader.number(), reader.name());
    } catch {
      // A fault in a custom section does not make a module invalid.
    }
    return names;
  }
}

/**
 * Encodes an unsigned number, always in five bytes.
 * @param {number} value
 */
const paddedNumber = (value) => [0, 7, 14, 21, 28].map(
    (shift) => value >>> shift & 127 | (shift < 28 ? 128 : 0));

module.exports = {
  Binary,
  HEADER_SIZE,
  Kind,
  paddedNumber,
  SectionId
};
