//! Builds a whole disc with GNU binutils and genisoimage, around the synthetic `DATA.BIN`.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use levelwright_core::Value;

use crate::support::data;

/// The ways in which a compiler puts the string `\name` in `$a0` for a call.
pub const ORDERS: [(&str, &str); 7] = [
    (
        "delay slot",
        "lui $4, %hi(\\name); jal GetCCSAdrs; addiu $4, $4, %lo(\\name)",
    ),
    (
        "empty slot",
        "lui $4, %hi(\\name); addiu $4, $4, %lo(\\name); jal GetCCSAdrs; nop",
    ),
    (
        "daddiu",
        "lui $2, %hi(\\name); jal GetCCSAdrs; daddiu $4, $2, %lo(\\name)",
    ),
    (
        "ori",
        "lui $4, 0x40; jal GetCCSAdrs; ori $4, $4, %lo(\\name)",
    ),
    ("gp", "jal GetCCSAdrs; addiu $4, $28, %gp_rel(small_\\name)"),
    (
        "five back",
        "lui $3, %hi(\\name); addiu $4, $3, %lo(\\name); lw $3, 0($16); sw $0, 4($16); li $5, 1; nop; jal GetCCSAdrs; nop",
    ),
    (
        "overridden",
        "lui $2, %hi(town_z); addiu $4, $2, %lo(town_z); lui $2, %hi(\\name); jal GetCCSAdrs; addiu $4, $2, %lo(\\name)",
    ),
];

/// The main program sits below two overlays that share their addresses, as in the game.
const LINKER_SCRIPT: &str = "
    SECTIONS {
        .main 0x100000 : { *(.main) }
        .sdata 0x37f000 : { *(.sdata) }
        .gcmn 0x400800 : AT(0x400800) { *(.gcmn) }
        .demo 0x400800 : AT(0x800000) { *(.demo) }
        /DISCARD/ : { *(.reginfo) *(.MIPS.*) *(.pdr) *(.gnu.attributes) }
    }
    _gp = 0x37faf0;
";

const PROGRAM: &str = r#"
    .set noreorder
    .macro ask name; @ORDER; .endm
    .macro record name, offset, stored, inflated; 1: .ascii "\name"; .space 32 - (. - 1b); .word \offset, \stored, \inflated; .endm
    .macro name label; .pushsection .gcmn, 1; \label: .asciz "\label"; .popsection; .pushsection .sdata; small_\label: .asciz "\label"; .popsection; .endm
    .macro build table, rows
        lui $17, %hi(\table); addiu $17, $17, %lo(\table)
    1:  jal new; li $4, 0x80
        jal make_row; move $6, $17
        addiu $18, $18, 1; sltiu $2, $18, \rows; bnez $2, 1b; nop
    .endm

    .section .main, "awx"
    GetCCSAdrs: GetCCSAdrs__8ccStreamFPCc: jr $31; nop
    new: jr $31; nop
    make_row: jr $31; nop
    preload: jr $31; nop
    categoryFDTbl: .word first; .fill 14, 4, 0; .word towns; .fill 2, 4, 0; .word last, 0
    cateCDOfsTbl: .quad 0; .rept 15; .quad 0x800; .endr; .rept 3; .quad 0x3000; .endr; .quad 0x4000
    first: record TOWN_Z.CCS, 0, 253, 516; .space 44
    towns: record WAT1.CCS, 0, 5320, 5288; record TOWN01.CCS, 0x1800, 3412, 11020; .space 44
    last: record TOWN01D.CCS, 0, 3390, 10440; .space 44

    .section .demo, "awx"
    .space 0x40
    .type RT_MODELTABLE99, @object; RT_MODELTABLE99: .word 9, 9, 9, 9, 9; .size RT_MODELTABLE99, 20

    .section .gcmn, "awx"
    .ascii "MWo3"; .word 1, 0x400800, data - text, end - data, 0, 0, 0; .ascii "gcmn.prg"; .space 24
    text:
        lui $4, %hi(town01); jal preload; addiu $4, $4, %lo(town01)
        ask town01
        jr $31; nop
    @CODE
    # Far enough that the low halves of the addresses below are negative.
    data: .space 0x8000
    @DATA
    .subsection 1
    .Lmade_town_z: name town_z
    @NAMES
    .subsection 2
    .balign 16
    end:
"#;

fn run(folder: &Path, program: &str, arguments: &str) {
    let output = Command::new(program)
        .args(arguments.split(' '))
        .current_dir(folder)
        .output();
    let output = output.unwrap_or_else(|cause| panic!("{program} cannot be run: {cause}"));
    assert!(
        output.status.success(),
        "{program}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// The assembly for some classes, each given as the raw rows that `--tables` takes.
fn program(classes: &[Value], order: &str) -> String {
    let (mut code, mut tables, mut names) = (String::new(), String::new(), String::new());
    for (number, class) in classes.iter().enumerate() {
        let name = class["scene_set"]["class"].as_str().unwrap();
        let constructor = format!("__ct__{}{name}Fv", name.len());
        writeln!(code, ".type {constructor}, @function; {constructor}:").unwrap();
        for (nth, file) in class["scene_set"]["files"]
            .as_array()
            .unwrap()
            .iter()
            .enumerate()
        {
            let file = file.as_str().unwrap();
            // The first two files are the two arms of the test of the crisis byte.
            let (before, after) = [
                ("lb $2, 0x6772($16); beqz $2, 8f; nop", "b 9f; nop; 8:"),
                ("", "9:"),
                ("", ""),
            ][nth.min(2)];
            writeln!(code, "{before}\nask {file}\n{after}").unwrap();
            writeln!(
                names,
                ".ifndef .Lmade_{file}; .Lmade_{file}: name {file}; .endif"
            )
            .unwrap();
        }
        for (kind, rows) in [
            ("MODEL", &class["model_table"]),
            ("OBJ", &class["object_table"]),
        ] {
            let (table, rows) = (
                format!("RT_{kind}TABLE{number:02}"),
                rows.as_array().unwrap(),
            );
            if !rows.is_empty() {
                writeln!(code, "build {table}, {}", rows.len()).unwrap();
                let rows: String = rows.iter().map(row).collect();
                writeln!(
                    tables,
                    ".type {table}, @object; {table}:\n{rows}.size {table}, . - {table}"
                )
                .unwrap();
            }
        }
        writeln!(
            code,
            "9: jr $31; nop; .size {constructor}, . - {constructor}"
        )
        .unwrap();
    }
    let parts = [
        ("@ORDER", order),
        ("@CODE", &code),
        ("@DATA", &tables),
        ("@NAMES", &names),
    ];
    parts.iter().fold(PROGRAM.to_owned(), |text, (mark, part)| {
        text.replace(mark, part)
    })
}

fn row(fields: &Value) -> String {
    let field = |(name, value): (&String, &Value)| match value {
        Value::String(text) => {
            format!(".word 7f; .subsection 1; 7: .asciz \"{text}\"; .subsection 0\n")
        }
        Value::Null => ".word 0\n".into(),
        number if name == "clip" => format!(".float {number}\n"),
        number => format!(".word {number}\n"),
    };
    fields.as_object().unwrap().iter().map(field).collect()
}

/// Leaves the disc's files in `folder/disc`, and its image in `folder/disc.iso`.
pub fn master(folder: &Path, classes: &[Value], order: &str, symbols: bool) {
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.join(name), bytes).unwrap();
    let binutils =
        |tool: &str, arguments: &str| run(folder, &format!("mipsel-linux-gnu-{tool}"), arguments);
    std::fs::create_dir_all(folder.join("disc/DATA")).unwrap();
    write("game.s", program(classes, order).as_bytes());
    write("game.ld", LINKER_SCRIPT.as_bytes());
    write(
        "disc/SYSTEM.CNF",
        b"BOOT2 = cdrom0:\\SLUS_202.67;1\r\nVER = 1.00\r\nVMODE = NTSC\r\n",
    );
    write(
        "disc/DATA/DATA.BIN",
        &std::fs::read(data("synthetic/DATA.BIN")).unwrap(),
    );
    binutils("as", "-march=r5900 -o game.o game.s");
    binutils(
        "ld",
        "-n --no-check-sections -e 0x100000 -T game.ld -o game.elf game.o",
    );
    binutils("objcopy", "-O binary -j .gcmn game.elf disc/DATA/GCMN.PRG");
    // Either way, the overlays' bytes are not in the executable.
    let overlays = if symbols {
        "--set-section-flags .gcmn=alloc --set-section-flags .demo=alloc"
    } else {
        "-S -R .gcmn -R .demo"
    };
    binutils("objcopy", &format!("{overlays} game.elf disc/SLUS_202.67"));
    run(folder, "genisoimage", "-quiet -o disc.iso disc");
}
