//! The host's side of each allowed import.
//!
//! Every call pays before it acts, so a guest that has overdrawn its fuel causes no effect. The
//! linker holds these functions and no others: the rest of WASI is not merely refused, but absent.

mod streams;

use wasmtime::{Caller, InstancePre, Linker, Module, Result, Trap};
use wasmtime_wasi::I32Exit;
use wasmtime_wasi::p1::WasiP1Ctx;
use wasmtime_wasi::p1::types::{
    Errno, Event, EventFdReadwrite, Eventrwflags, Eventtype, Subclockflags, Subscription,
    SubscriptionU,
};
use wasmtime_wasi::p1::wasi_snapshot_preview1::{self as stock, WasiSnapshotPreview1};
use wiggle::{GuestMemory, GuestPtr};

use super::guest::Guest;
use super::imports::WASI;
use crate::terms::{BYTE_PRICE, FUEL_PER_NANOSECOND, HOST_CALL_PRICE};

type Call<'a> = Caller<'a, Guest>;

const SUCCESS: i32 = Errno::Success as i32;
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
    streams::link(&mut linker)?;
    linker
        .func_wrap(WASI, "clock_res_get", clock_res_get)?
        .func_wrap(WASI, "clock_time_get", clock_time_get)?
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

fn clock_res_get(mut call: Call, clock: u32, resolution_out: u32) -> Result<i32> {
    charge(&mut call, HOST_CALL_PRICE)?;
    give_time(call, clock, 1, resolution_out)
}

fn clock_time_get(mut call: Call, clock: u32, _precision: u64, time_out: u32) -> Result<i32> {
    let now = charge(&mut call, HOST_CALL_PRICE)? / FUEL_PER_NANOSECOND;
    give_time(call, clock, now, time_out)
}

fn give_time(mut call: Call, clock: u32, nanoseconds: u64, out: u32) -> Result<i32> {
    if clock >= CLOCKS {
        return Ok(Errno::Inval as i32);
    }
    open(&mut call).0.write(GuestPtr::new(out), nanoseconds)?;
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
