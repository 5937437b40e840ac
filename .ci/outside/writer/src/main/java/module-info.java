module outside.writer {
    requires dev.ferry.plans;
    requires dev.ferry.producer;
}
