//! The calls on descriptors. The only ones open are the three standard streams.

use wasmtime::{Linker, Result};
use wasmtime_wasi::p1::types::{Ciovec, Errno, Fdflags, Fdstat, Filestat, Filetype, Rights};
use wasmtime_wasi::p1::wasi_snapshot_preview1 as stock;
use wiggle::{GuestMemory, GuestPtr, GuestType};

use super::{Call, Guest, SUCCESS, WASI, charge, open};
use crate::terms::{BUFFER_PRICE, BYTE_PRICE, HOST_CALL_PRICE};

const STDIN: i32 = 0;
const STDOUT: i32 = 1;
const STDERR: i32 = 2;
const BAD_DESCRIPTOR: i32 = Errno::Badf as i32;

pub(super) fn link(linker: &mut Linker<Guest>) -> Result<()> {
    let close = |call: Call, fd| answer(call, fd, Errno::Success);
    let set_flags = |call: Call, fd, _: u32| answer(call, fd, Errno::Notsup);
    let seek = |call: Call, fd, _: i64, _: u32, _: u32| answer(call, fd, Errno::Spipe);
    let tell = |call: Call, fd, _: u32| answer(call, fd, Errno::Spipe);
    // A C library asks for each open folder in turn, until it meets this error.
    let folder = |call: Call, fd, _: u32| answer(call, fd, Errno::Badf);
    let folder_name = |call: Call, fd, _: u32, _: u32| answer(call, fd, Errno::Badf);
    linker
        .func_wrap(WASI, "fd_close", close)?
        .func_wrap(WASI, "fd_fdstat_get", fd_fdstat_get)?
        .func_wrap(WASI, "fd_fdstat_set_flags", set_flags)?
        .func_wrap(WASI, "fd_filestat_get", fd_filestat_get)?
        .func_wrap(WASI, "fd_prestat_dir_name", folder_name)?
        .func_wrap(WASI, "fd_prestat_get", folder)?
        .func_wrap(WASI, "fd_read", fd_read)?
        .func_wrap(WASI, "fd_seek", seek)?
        .func_wrap(WASI, "fd_tell", tell)?
        .func_wrap(WASI, "fd_write", fd_write)?;
    Ok(())
}

/// A call that does nothing, and gives the same code for every stream.
fn answer(mut call: Call, fd: i32, code: Errno) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE)?;
    Ok(file_type(fd).map_or(BAD_DESCRIPTOR, |_| code as i32))
}

/// C holds back what it prints to anything but a terminal, and would lose its best line when the
/// fuel ran out. The other streams are no terminals, so that nothing prompts or prints in colour.
fn file_type(fd: i32) -> Option<Filetype> {
    match fd {
        STDOUT => Some(Filetype::CharacterDevice),
        STDIN | STDERR => Some(Filetype::Unknown),
        _ => None,
    }
}

fn describe<T: GuestType>(
    mut call: Call,
    fd: i32,
    out: u32,
    description: impl FnOnce(Filetype) -> T,
) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE)?;
    let Some(file_type) = file_type(fd) else {
        return Ok(BAD_DESCRIPTOR);
    };
    let (mut memory, _) = open(&mut call);
    memory.write(GuestPtr::new(out), description(file_type))?;
    Ok(SUCCESS)
}

fn fd_fdstat_get(call: Call, fd: i32, out: u32) -> Result<i32> {
    describe(call, fd, out, |fs_filetype| Fdstat {
        fs_filetype,
        fs_flags: Fdflags::empty(),
        fs_rights_base: match fd {
            STDIN => Rights::FD_READ,
            _ => Rights::FD_WRITE,
        },
        fs_rights_inheriting: Rights::empty(),
    })
}

fn fd_filestat_get(call: Call, fd: i32, out: u32) -> Result<i32> {
    describe(call, fd, out, |filetype| Filestat {
        filetype,
        dev: 0,
        ino: 0,
        nlink: 0,
        size: 0,
        atim: 0,
        mtim: 0,
        ctim: 0,
    })
}

fn fd_read(mut call: Call, fd: i32, buffers: u32, count: u32, size_out: u32) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE + u64::from(count) * BUFFER_PRICE)?;
    if fd != STDIN {
        return Ok(BAD_DESCRIPTOR);
    }
    let (mut memory, guest) = open(&mut call);
    if total_size(&memory, GuestPtr::new((buffers, count)))? == 0 {
        // The library would call this an interruption, and the guest would try again for ever.
        memory.write(GuestPtr::new(size_out), 0_u32)?;
        return Ok(SUCCESS);
    }
    let [buffers, count, size_out] = [buffers, count, size_out].map(u32::cast_signed);
    let read = stock::fd_read(&mut guest.wasi, &mut memory, fd, buffers, count, size_out);
    // Stdin is in memory, so the read never waits and needs no runtime.
    wiggle::run_in_dummy_executor(read)?
}

fn fd_write(mut call: Call, fd: i32, buffers: u32, count: u32, size_out: u32) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE + u64::from(count) * BUFFER_PRICE)?;
    if fd != STDOUT && fd != STDERR {
        return Ok(BAD_DESCRIPTOR);
    }
    let buffers = GuestPtr::new((buffers, count));
    let Ok(size) = u32::try_from(total_size(&open(&mut call).0, buffers)?) else {
        return Ok(Errno::Inval as i32);
    };
    let spent = charge(&mut call, u64::from(size) * BYTE_PRICE)?;

    let (mut memory, guest) = open(&mut call);
    for buffer in buffers.iter() {
        let Ciovec { buf, buf_len } = memory.read(buffer?)?;
        let bytes = memory.as_cow(buf.as_array(buf_len))?;
        match fd {
            STDOUT => guest.stdout.write(&bytes, spent)?,
            _ => guest.stderr.write(&bytes),
        }
    }
    memory.write(GuestPtr::new(size_out), size)?;
    Ok(SUCCESS)
}

fn total_size(memory: &GuestMemory, buffers: GuestPtr<[Ciovec]>) -> Result<u64> {
    let mut size = 0;
    for buffer in buffers.iter() {
        size += u64::from(memory.read(buffer?)?.buf_len);
    }
    Ok(size)
}
