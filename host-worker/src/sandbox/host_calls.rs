//! The host's side of each allowed import.
//!
//! Every call pays before it acts, so a guest that has overdrawn its fuel causes no effect. The
//! linker holds these functions and no others: the rest of WASI is not merely refused, but absent.

use wasmtime::{Caller, InstancePre, Linker, Module, Result, Trap};
use wasmtime_wasi::I32Exit;
use wasmtime_wasi::p1::WasiP1Ctx;
use wasmtime_wasi::p1::types::{
    Ciovec, Errno, Event, EventFdReadwrite, Eventrwflags, Eventtype, Subclockflags, Subscription,
    SubscriptionU,
};
use wasmtime_wasi::p1::wasi_snapshot_preview1::{self as stock, WasiSnapshotPreview1};
use wiggle::{GuestMemory, GuestPtr};

use super::guest::Guest;
use super::imports::WASI;
use crate::terms::{BUFFER_PRICE, BYTE_PRICE, FUEL_PER_NANOSECOND, HOST_CALL_PRICE};

type Call<'a> = Caller<'a, Guest>;

const SUCCESS: i32 = Errno::Success as i32;
const STDOUT: i32 = 1;
const STDERR: i32 = 2;
/// Real time, monotonic time, process time and thread time.
const CLOCKS: u32 = 4;

pub(super) fn link(module: &Module) -> Result<InstancePre<Guest>> {
    type Listing = fn(&mut WasiP1Ctx, &mut GuestMemory, i32, i32) -> Result<i32>;
    let listings: [(&str, Listing); 4] = [
        ("args_get", stock::args_get),
        ("args_sizes_get", stock::args_sizes_get),
        ("environ_get", stock::environ_get),
        ("environ_sizes_get", stock::environ_sizes_get),
    ];
    let mut linker = Linker::new(module.engine());
    for (name, listing) in listings {
        linker.func_wrap(WASI, name, move |mut call: Call, first, second| {
            charge(&mut call, HOST_CALL_PRICE)?;
            let (mut memory, guest) = open(&mut call);
            listing(&mut guest.wasi, &mut memory, first, second)
        })?;
    }
    linker
        .func_wrap(WASI, "clock_time_get", clock_time_get)?
        .func_wrap(WASI, "fd_read", fd_read)?
        .func_wrap(WASI, "fd_write", fd_write)?
        .func_wrap(WASI, "poll_oneoff", poll_oneoff)?
        .func_wrap(WASI, "proc_exit", proc_exit)?
        .func_wrap(WASI, "random_get", random_get)?
        .func_wrap(WASI, "sched_yield", sched_yield)?;
    linker.instantiate_pre(module)
}

/// Takes `price`, and returns the fuel spent so far. An overdraft reads as 0 left, and fails.
fn charge(call: &mut Call, price: u64) -> Result<u64> {
    let left = call.get_fuel()?.saturating_sub(price);
    call.set_fuel(left)?;
    if left == 0 {
        return Err(Trap::OutOfFuel.into());
    }
    Ok(call.data().budget - left)
}

fn open<'a>(call: &'a mut Call) -> (GuestMemory<'a>, &'a mut Guest) {
    let memory = call.data().memory.expect("the scan demands a memory");
    let (bytes, guest) = memory.data_and_store_mut(call);
    // This is the library's own cap on a call's size. Ours is the fuel already charged.
    guest.wasi.set_hostcall_fuel(usize::MAX);
    (GuestMemory::Unshared(bytes), guest)
}

fn clock_time_get(mut call: Call, clock: u32, _precision: u64, time_out: u32) -> Result<i32> {
    let now = charge(&mut call, HOST_CALL_PRICE)? / FUEL_PER_NANOSECOND;
    if clock >= CLOCKS {
        return Ok(Errno::Inval as i32);
    }
    open(&mut call).0.write(GuestPtr::new(time_out), now)?;
    Ok(SUCCESS)
}

fn fd_read(mut call: Call, fd: i32, buffers: i32, count: u32, size_out: i32) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE + u64::from(count) * BUFFER_PRICE)?;
    let (mut memory, guest) = open(&mut call);
    let count = count.cast_signed();
    let read = stock::fd_read(&mut guest.wasi, &mut memory, fd, buffers, count, size_out);
    // Stdin is in memory, so the read never waits and needs no runtime.
    wiggle::run_in_dummy_executor(read)?
}

fn fd_write(mut call: Call, fd: i32, buffers: u32, count: u32, size_out: u32) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE + u64::from(count) * BUFFER_PRICE)?;
    if fd != STDOUT && fd != STDERR {
        return Ok(Errno::Badf as i32);
    }
    let buffers = GuestPtr::<Ciovec>::new(buffers).as_array(count);
    let (memory, _) = open(&mut call);
    let mut size = 0_u32;
    for buffer in buffers.iter() {
        let Some(larger) = size.checked_add(memory.read(buffer?)?.buf_len) else {
            return Ok(Errno::Inval as i32);
        };
        size = larger;
    }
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

/// Serves a single clock subscription, which is how a sleep arrives.
fn poll_oneoff(mut call: Call, input: u32, output: u32, count: u32, count_out: u32) -> Result<i32> {
    let now = charge(&mut call, HOST_CALL_PRICE)? / FUEL_PER_NANOSECOND;
    if count != 1 {
        return Ok(Errno::Notsup as i32);
    }
    let Subscription { userdata, u } = open(&mut call).0.read(GuestPtr::new(input))?;
    let SubscriptionU::Clock(clock) = u else {
        return Ok(Errno::Notsup as i32);
    };
    let absolute = Subclockflags::SUBSCRIPTION_CLOCK_ABSTIME;
    let from = if clock.flags == absolute { now } else { 0 };
    let nanoseconds = clock.timeout.saturating_sub(from);
    charge(&mut call, nanoseconds.saturating_mul(FUEL_PER_NANOSECOND))?;

    let event = Event {
        userdata,
        error: Errno::Success,
        type_: Eventtype::Clock,
        fd_readwrite: EventFdReadwrite {
            nbytes: 0,
            flags: Eventrwflags::empty(),
        },
    };
    let (mut memory, _) = open(&mut call);
    memory.write(GuestPtr::new(output), event)?;
    memory.write(GuestPtr::new(count_out), count)?;
    Ok(SUCCESS)
}

fn proc_exit(mut call: Call, status: i32) -> Result<()> {
    charge(&mut call, HOST_CALL_PRICE)?;
    Err(I32Exit(status).into())
}

fn random_get(mut call: Call, buffer: u32, size: u32) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE + u64::from(size) * BYTE_PRICE)?;
    let (mut memory, guest) = open(&mut call);
    // The library draws the bytes before it looks at the buffer, so check the bounds first.
    memory.as_slice(GuestPtr::new((buffer, size)))?;
    let (buffer, size) = (buffer.cast_signed(), size.cast_signed());
    stock::random_get(&mut guest.wasi, &mut memory, buffer, size)
}

fn sched_yield(mut call: Call) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE)?;
    Ok(SUCCESS)
}
