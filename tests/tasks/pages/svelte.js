// A booking form, in Svelte.
import { mount } from "svelte";
import Booking from "./Booking.svelte";

mount(Booking, { target: document.querySelector("main") });
