//! Follows wasm's instructions, to say what came before a byte. It reads loosely, and takes a
//! function's header for instructions: a mistake costs a few bits, and nothing else.

/// How many contexts predict each byte.
pub const CONTEXTS: usize = 6;
pub const FIELDS: usize = Field::Other as usize + 1;

const LOCAL_GET: u8 = 0x20;
const LOCAL_SET: u8 = 0x21;
const LOCAL_TEE: u8 = 0x22;
const END: u8 = 0x0b;
const SIMD: u8 = 0xfd;

/// The part of a module that a byte is in.
#[derive(Clone, Copy)]
pub enum Field {
    /// Anything outside the code section.
    Data,
    Opcode,
    ReadLocal,
    WrittenLocal,
    Integer,
    IntegerTail,
    Callee,
    CalleeTail,
    Alignment,
    Offset,
    BlockType,
    Label,
    /// A byte of a float or a vector.
    Literal,
    Other,
}

pub struct Context {
    /// The operands that the current instruction still has: LEB128 numbers, or else literal bytes.
    operands: u8,
    field: Field,
    /// The bytes of the current instruction so far, and their hash.
    length: u8,
    current: u32,
    opcode: u8,
    /// Hashes of the latest instructions, newest first. A byte of data counts as one.
    instructions: [u32; 3],
    /// The latest opcodes, newest in the low byte.
    opcodes: u64,
    /// The opcodes that made the values on the stack, the top in the low byte.
    stack: u32,
    /// The opcode that made each local's value.
    locals: [u8; 256],
    last_local: u8,
    /// The hash of the latest instruction with each opcode.
    latest: [u32; 256],
}

pub fn hash(a: u32, b: u32) -> u32 {
    (a.rotate_left(15) ^ b).wrapping_add(1).wrapping_mul(0x9e37_79b1)
}

impl Context {
    pub fn new() -> Self {
        Self {
            operands: 0,
            field: Field::Data,
            length: 0,
            current: 0,
            opcode: 0,
            instructions: [0; 3],
            opcodes: 0,
            stack: 0,
            locals: [0; 256],
            last_local: 0,
            latest: [0; 256],
        }
    }

    /// Where the next byte is.
    pub fn field(&self) -> Field {
        self.field
    }

    /// The opcode before the next byte, told apart by how far back it is.
    pub fn place(&self) -> usize {
        usize::from(self.length.min(3)) << 8 | usize::from(self.opcode)
    }

    pub fn hashes(&self) -> [u32; CONTEXTS] {
        let [first, second, third] = self.instructions;
        let (recent, older) = (self.opcodes as u32, (self.opcodes >> 32) as u32);
        let (pair, top) = (hash(first, second), self.stack << 16 | recent & 0xff);
        let contexts = if self.length == 0 {
            [top, first, pair, recent, hash(self.stack, recent & 0xffff), hash(recent, older)]
        } else {
            let alike = match self.opcode {
                LOCAL_GET..=LOCAL_TEE => self.last_local.into(),
                opcode => self.latest[usize::from(opcode)],
            };
            [top, first, pair, 0, hash(third, recent & 0xffff), alike]
        };
        let seed = hash(self.current, self.field as u32);
        core::array::from_fn(|n| hash(hash(seed, n as u32), contexts[n]))
    }

    /// Moves past a byte. `in_code` says whether the one after it is in the code section.
    pub fn push(&mut self, byte: u8, in_code: bool) {
        self.current = hash(self.current, byte.into());
        if self.length == 0 {
            self.opcode = byte;
        }
        self.length = self.length.saturating_add(1);
        (self.field, self.operands) = self.after(byte);
        if self.operands == 0 || !in_code {
            self.end_instruction(byte);
            self.field = if in_code { Field::Opcode } else { Field::Data };
        }
    }

    /// The field after this byte, and how many operands are then left.
    fn after(&self, byte: u8) -> (Field, u8) {
        use Field::*;
        match (self.field, byte) {
            (Opcode, LOCAL_GET) => (ReadLocal, 1),
            (Opcode, LOCAL_SET | LOCAL_TEE) => (WrittenLocal, 1),
            (Opcode, 0x02..=0x04) => (BlockType, 1),
            (Opcode, 0x0c..=0x0e) => (Label, 1),
            (Opcode, 0x10) => (Callee, 1),
            (Opcode, 0x11) => (Other, 2),
            (Opcode, 0x23 | 0x24 | 0x3f | 0x40 | 0x42 | 0xfc | SIMD) => (Other, 1),
            (Opcode, 0x28..=0x3e) => (Alignment, 2),
            (Opcode, 0x41) => (Integer, 1),
            (Opcode, 0x43) => (Literal, 4),
            (Opcode, 0x44) => (Literal, 8),
            (Opcode | Data, _) => (Data, 0),
            (Other, 0..=11) if self.opcode == SIMD && self.length == 2 => (Alignment, 2),
            (Other, 12 | 13) if self.opcode == SIMD && self.length == 2 => (Literal, 16),
            (Alignment, _) => (Offset, 1),
            (Literal, _) | (_, ..0x80) => (self.field, self.operands - 1),
            (Integer, _) => (IntegerTail, 1),
            (Callee, _) => (CalleeTail, 1),
            _ => (self.field, self.operands),
        }
    }

    fn end_instruction(&mut self, last: u8) {
        let (opcode, local) = (self.opcode, &mut self.locals[usize::from(last)]);
        let pushed = |popped: u32, maker: u8| self.stack >> (8 * popped) << 8 | u32::from(maker);
        if (LOCAL_GET..=LOCAL_TEE).contains(&opcode) {
            self.last_local = last;
        }
        if opcode == LOCAL_SET || opcode == LOCAL_TEE {
            *local = self.stack as u8;
        }
        self.stack = match opcode {
            LOCAL_GET => pushed(0, *local),
            // Constants and globals.
            0x23 | 0x41..=0x44 => pushed(0, opcode),
            // Blocks, and jumps that take no value.
            LOCAL_TEE | 0x02 | 0x03 | 0x05 | 0x0c => self.stack,
            // Conditions, `drop` and `global.set`.
            LOCAL_SET | 0x04 | 0x0d | 0x0e | 0x1a | 0x24 => self.stack >> 8,
            // Stores.
            0x36..=0x3e => self.stack >> 16,
            END => 0,
            // Calls are taken to use up the stack.
            0x10 | 0x11 | 0xfc => opcode.into(),
            // `select`.
            0x1b => pushed(3, opcode),
            // Comparisons and binary arithmetic.
            0x46..=0x4f | 0x51..=0x66 | 0x6a..=0x78 | 0x7c..=0x8a | 0x92..=0x98 | 0xa0..=0xa6 => {
                pushed(2, opcode)
            }
            _ => pushed(1, opcode),
        };
        self.instructions = [self.current, self.instructions[0], self.instructions[1]];
        self.opcodes = self.opcodes << 8 | u64::from(opcode);
        self.latest[usize::from(opcode)] = self.current;
        (self.current, self.length) = (0, 0);
    }
}
