module outside.runner {
    requires dev.ferry.consumer.api;
    requires dev.ferry.plans;
}
